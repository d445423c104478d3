#pragma once

namespace arbiter {

// Ends an error that is the machine's fault.
inline constexpr const char* see_the_doctor = ". `arbiter doctor` checks this machine";

}  // namespace arbiter
