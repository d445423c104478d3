// What a process may do. Every process that the referee starts has a SandboxPolicy, which
// arbiter-host applies between fork and the first instruction of foreign code
// (host/confinement.cpp). A new kind of process needs only a function here that returns its policy.
//
// No confined process can use the network, signal or trace a process that it did not start, leave
// its process group, gain privileges or see the referee's environment.
#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "sandbox/player_limits.hpp"

namespace arbiter {

// What a player's own folder holds under this name, the player finds in "..".
inline constexpr const char* folder_above = ".arbiter-above";
// Such a player works in this part of its scratch folder.
inline constexpr const char* inner_folder = ".work";

struct SandboxPolicy {
  std::string working_folder{};            // the referee's own if empty
  std::vector<std::string> environment{};  // NAME=VALUE, added to what it would have
  std::string scratch_folder{};            // the only place where it may write, and its TMPDIR

  // If this is given, the two folders above are one new folder under it. That starts as a copy of
  // `own_folder`, and is removed when the process has been killed, even if the referee has too.
  std::string scratch_parent{};
  std::string own_folder{};
  std::vector<std::string> own_files{};  // if there are any, only these parts of it are copied

  // A host with the sanitizers' runtimes. They reserve terabytes of address space, so its memory is
  // measured as a tree's is.
  bool sanitized = false;

  bool confined = false;  // if not, the fields below are ignored

  std::vector<std::string> readable{};  // files and folders that it may read and run
  std::uint64_t file_mb = 0;            // the largest file that it may write
  std::uint64_t scratch_mb = 0;         // all of them together, if it is supervised
  std::uint64_t memory_mb = 0;          // resident in a whole tree, or else of address space
  bool may_start_processes = false;     // fork and exec; the children have the same policy
  std::string preload{};                // the library that host/preload.cpp makes

  // A process with a limit on threads is supervised: by a TreeSupervisor if it may start processes,
  // and otherwise by a SeccompSupervisor. The limit counts the threads of all its processes.
  int max_threads = 0;

  [[nodiscard]] bool is_supervised() const { return confined && max_threads > 0; }
  [[nodiscard]] bool is_tree() const { return is_supervised() && may_start_processes; }
  [[nodiscard]] bool may_write() const {
    return !scratch_folder.empty() || !scratch_parent.empty();
  }

  // For host/frame.hpp.
  auto fields() {
    return std::tie(working_folder, environment, scratch_folder, scratch_parent, own_folder,
                    own_files, confined, readable, file_mb, scratch_mb, memory_mb,
                    may_start_processes, preload, max_threads, sanitized);
  }
};

// What host/preload.cpp makes.
std::string preload_library();

// Where Arbiter's own programs find their libraries, if not among the system's: in the archive's
// own folder, or in the absolute folders of LD_LIBRARY_PATH, which a cluster's modules set.
std::string bundled_libraries();
const std::string& library_path();

// A plugin reads its data folder, if it has one, and writes nothing.
SandboxPolicy plugin_policy(const PlayerLimits& limits, const std::string& data_folder);

// Lets a player work in a new scratch folder, which starts as a copy of `own_folder` if there is
// one. The path must be absolute.
void add_scratch_folder(SandboxPolicy& policy, const std::string& own_folder);

// A program that plays: it has such a scratch folder, and reads `readable` and the system's
// programs, libraries and packages.
SandboxPolicy program_policy(const PlayerLimits& limits, const std::string& own_folder,
                             std::vector<std::string> readable = {});

// Lets it run `program`. If that is in a folder named bin, as in a JDK or a virtual environment,
// it may also read the libraries that were installed with it.
void allow_runtime(SandboxPolicy& policy, const std::string& program);

// A build by make, CMake, javac or the like, for run_tool. It works in `folder`, and reads what a
// program does, and the SDK.
SandboxPolicy build_policy(const std::string& folder, std::vector<std::string> readable,
                           std::uint64_t memory_mb);

// Where arbiter-symbolize is, and its policy: it reads the system's files and those of the player
// that has `traced` and works in `scratch_folder`, and writes nothing.
std::string symbolizer_program();
SandboxPolicy symbolizer_policy(const SandboxPolicy& traced, const std::string& scratch_folder);

// The compiler reads `sources`, the SDK and the system's programs, headers and libraries.
SandboxPolicy compiler_policy(std::vector<std::string> sources, const std::string& scratch_folder,
                              std::uint64_t memory_mb);

}  // namespace arbiter
