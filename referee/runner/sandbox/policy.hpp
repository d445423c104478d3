// What a process may do. Every process that the referee starts has a SandboxPolicy, which
// arbiter-host applies between fork and the first instruction of foreign code
// (host/confinement.cpp). A new kind of process needs only a function here that returns its policy.
//
// No confined process can open a socket, signal or trace another process, leave its process group,
// gain privileges or see the referee's environment.
#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "sandbox/player_limits.hpp"

namespace arbiter {

struct SandboxPolicy {
  std::string working_folder{};  // the referee's own if empty
  bool confined = false;         // if not, the fields below are ignored

  std::vector<std::string> readable{};  // files and folders that it may read and run
  std::string scratch_folder{};         // the only place where it may write, and its TMPDIR
  std::uint64_t file_mb = 0;            // the largest file that it may write there
  std::uint64_t memory_mb = 0;          // of address space, for each process
  bool may_start_processes = false;     // fork and exec; the children have the same policy

  // A process with a limit on threads is supervised: see SeccompSupervisor. In one without, a
  // forbidden system call simply fails.
  int max_threads = 0;

  [[nodiscard]] bool is_supervised() const { return confined && max_threads > 0; }

  // For host/frame.hpp.
  auto fields() {
    return std::tie(working_folder, confined, readable, scratch_folder, file_mb, memory_mb,
                    may_start_processes, max_threads);
  }
};

// A plugin reads its data folder, if it has one, and writes nothing.
SandboxPolicy plugin_policy(const PlayerLimits& limits, const std::string& data_folder);

// The compiler reads `sources`, the SDK and the system's programs, headers and libraries.
SandboxPolicy compiler_policy(std::vector<std::string> sources, const std::string& scratch_folder,
                              std::uint64_t memory_mb);

}  // namespace arbiter
