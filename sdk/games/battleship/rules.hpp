#pragma once

#include <arbiter/rules.hpp>

namespace arbiter::battleship {

Rules rules();

}  // namespace arbiter::battleship
