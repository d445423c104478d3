// Where an exception was thrown. The SDK catches whatever a plugin throws, and by then the stack
// has been unwound, so the host notes it while the C++ runtime is still looking for a handler.
#pragma once

#include "sandbox/host/stack_dump.hpp"

namespace arbiter::host {

// For the exception that the calling thread is handling. Null if there is none, or it is not known.
const CallStack* throw_site();

}  // namespace arbiter::host
