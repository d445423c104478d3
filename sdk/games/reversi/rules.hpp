#pragma once

#include <arbiter/rules.hpp>

namespace arbiter::reversi {

Rules rules();

}  // namespace arbiter::reversi
