#pragma once

#include <arbiter/rules.hpp>

namespace arbiter::dots_and_boxes {

Rules rules();

}  // namespace arbiter::dots_and_boxes
