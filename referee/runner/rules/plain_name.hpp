// The names of games and of their options, which go into file names, commands and the line
// protocol.
#pragma once

#include <string_view>

namespace arbiter {

inline constexpr std::string_view plain_name_rule =
    "up to 40 lower-case letters, digits, - or _, and begin with a letter or a digit";

inline bool is_plain_name(std::string_view name) {
  constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz0123456789-_";
  return !name.empty() && name.size() <= 40 && name.front() != '-' && name.front() != '_' &&
         name.find_first_not_of(allowed) == std::string_view::npos;
}

}  // namespace arbiter
