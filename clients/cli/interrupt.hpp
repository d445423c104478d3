#pragma once

#include <stop_token>

namespace arbiter::cli {

// From the first call on, SIGINT, SIGTERM and SIGHUP stop this token instead of ending the
// process. A second SIGINT ends the process at once.
std::stop_token interrupt_token();

// The same token, for a caller that leaves the signals as they are.
std::stop_token interrupt_token_if_watched();

void wait_for_interrupt();

}  // namespace arbiter::cli
