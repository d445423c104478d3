#include "game/source_name.hpp"

#include <boost/algorithm/string/replace.hpp>

#include "game/player_spec.hpp"

namespace arbiter {

std::string with_source_name(std::string text, const std::string& source_name) {
  if (source_name.empty()) return text;
  const char* extension = source_name.ends_with(".c") ? ".c" : ".cpp";
  boost::replace_all(text, std::string(lone_source_stem) + extension, source_name);
  return text;
}

}  // namespace arbiter
