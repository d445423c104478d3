// Finding and running the machine's own commands, such as Slurm's. Nothing here is confined.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace arbiter {

// Looks on the PATH, and then in `more_folders`. Empty if it is nowhere.
std::string find_command(const std::string& name,
                         const std::vector<std::string>& more_folders = {});

struct CommandRun {
  bool succeeded = false;
  std::string output;  // with its errors
};

// Waits for it. It gets our environment, without the variables that `is_withheld` names.
CommandRun run_command(const std::string& program, const std::vector<std::string>& arguments,
                       const std::function<bool(std::string_view name)>& is_withheld);

}  // namespace arbiter
