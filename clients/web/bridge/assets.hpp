#pragma once

#include <span>
#include <string_view>

namespace arbiter::web {

struct Asset {
  std::string_view path;
  std::string_view type;
  std::string_view content;
};

// The page's files, which page/build.js embeds. None if the program was built without the page.
std::span<const Asset> assets();

}  // namespace arbiter::web
