// A player's scratch folder, which the launcher makes and removes because it outlives the referee.
#pragma once

#include <string>

#include "sandbox/policy.hpp"

namespace arbiter::host {

// Makes the folder that the policy asks for under its `scratch_parent`, and returns its path.
std::string make_scratch_folder(const SandboxPolicy& policy);

// Copies the policy's own files into its scratch folder. Programs, and files that would take long
// to copy, become links to the originals, which can be read but not changed.
// Returns the folder in which the process is to start.
std::string copy_own_files(const SandboxPolicy& policy);

// However deep it is, and whatever its permissions are.
void remove_scratch_folder(const std::string& folder);

}  // namespace arbiter::host
