#pragma once

#include <arbiter/rules.hpp>

namespace arbiter::qubic {

Rules rules();

}  // namespace arbiter::qubic
