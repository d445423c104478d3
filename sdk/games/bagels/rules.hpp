#pragma once

#include <arbiter/rules.hpp>

namespace arbiter::bagels {

Rules rules();

}  // namespace arbiter::bagels
