#pragma once

#include <arbiter/rules.hpp>

namespace arbiter::blackjack {

Rules rules();

}  // namespace arbiter::blackjack
