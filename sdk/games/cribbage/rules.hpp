#pragma once

#include <arbiter/rules.hpp>

namespace arbiter::cribbage {

Rules rules();

}  // namespace arbiter::cribbage
