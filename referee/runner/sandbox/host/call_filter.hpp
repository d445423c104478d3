#pragma once

#include <vector>

#include <linux/filter.h>

#include "files/descriptor.hpp"
#include "sandbox/policy.hpp"

namespace arbiter::host {

// The only descriptor over which a host can pass others. It closes it before it
// loads a plugin, and lowers its limit on descriptors so that the number cannot come back.
inline constexpr int passing_descriptor = max_plugin_descriptors;

// The system calls that a policy allows, as a seccomp filter.
class CallFilter {
 public:
  struct Installed {
    Descriptor listener;  // for the supervisor, which rules on the calls that are passed to it
    bool holds_through_signals = false;
  };

  // Compiling takes longer than starting a host, so all processes of one kind share a filter.
  explicit CallFilter(const SandboxPolicy& policy);

  // Applies it to the calling process, for good. The result is empty unless it is supervised.
  Installed install();

 private:
  std::vector<sock_filter> program_;
  bool supervised_;
};

}  // namespace arbiter::host
