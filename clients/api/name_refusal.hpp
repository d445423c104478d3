#pragma once

#include <string_view>

#include <arbiter/error.hpp>

namespace arbiter {

// Whether the referee refused a game because a person's name is claimed. The other cause of
// Error::Denied is a player that only the operator may run.
inline bool is_about_a_name(const Error& error) {
  return error.kind() == Error::Denied && std::string_view(error.what()).starts_with("the name ");
}

}  // namespace arbiter
