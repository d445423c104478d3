#pragma once

#include <vector>

#include <linux/filter.h>

#include "files/descriptor.hpp"

namespace arbiter::host {

// The only descriptor over which a filtered process can pass others. A host closes it, and lowers
// its limit on descriptors below it, before it loads a plugin.
inline constexpr int passing_descriptor = 63;

// The system calls that a plugin may make. The kernel holds any other, and asks whoever has the
// filter's listener what to do with it.
class CallFilter {
 public:
  struct Installed {
    Descriptor listener;
    bool holds_through_signals = false;
  };

  // Compiles the filter.
  CallFilter();

  // On the calling process, for good.
  Installed install();

 private:
  std::vector<sock_filter> program_;
};

}  // namespace arbiter::host
