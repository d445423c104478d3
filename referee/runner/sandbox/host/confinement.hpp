// Limits that a process puts on itself and on all that it starts. None can be undone. Each
// function throws an Error if the kernel will not do it.
#pragma once

#include <cstdint>

#include "sandbox/policy.hpp"

namespace arbiter::host {

// Gives up all ways of gaining privileges, and root's powers except that of reading whatever
// Landlock allows.
void drop_privileges();

void limit_resource(int resource, std::uint64_t limit);

// Applies the policy's limits on memory and files. CallFilter applies the rest.
void limit_memory_and_files(const SandboxPolicy& policy);

}  // namespace arbiter::host
