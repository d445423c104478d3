// Running a program that needs no input to its end, as a build does with make or javac.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include <arbiter/duration.hpp>

#include "sandbox/host/protocol.hpp"

namespace arbiter {

struct ToolRun {
  std::string output;  // standard output and error as they came; of a long one, its start and end
  host::Status status;

  [[nodiscard]] bool succeeded() const { return status.code == CLD_EXITED && status.value == 0; }
};

struct ToolStreams {
  int input = -1;  // the descriptor of a file for its standard input, which is otherwise empty
  std::size_t kept_at_each_end = 8000;  // bytes of its output
};

// The run is over when the first process ends, and all that it started is then killed. `policy` is
// a tree's, such as a build_policy, and `cpu_limit` is for all the processes together. Time for
// which they all sleep counts too.
//
// Throws Error::OverLimit if it passes a limit, with a reason such as "used over its limit of 2048
// MB of memory". Any other Error is not the fault of what it was given to build.
ToolRun run_tool(const std::vector<std::string>& command, const SandboxPolicy& policy,
                 Duration cpu_limit, std::stop_token stop = {}, ToolStreams streams = {});

}  // namespace arbiter
