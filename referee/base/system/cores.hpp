#pragma once

#include <sched.h>

namespace arbiter {

// The cores that this process may use.
inline int core_count() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace arbiter
