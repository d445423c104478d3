// What the rules of several games have in common.
#pragma once

#include <string>
#include <string_view>

#include <arbiter/error.hpp>
#include <arbiter/rules.hpp>

namespace arbiter {

// "1 guess" or "2 guesses".
inline std::string counted(int count, std::string_view one, std::string_view several) {
  return std::to_string(count).append(" ").append(count == 1 ? one : several);
}

}  // namespace arbiter
