#pragma once

#include <chrono>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <sys/types.h>

#include "files/descriptor.hpp"
#include "sandbox/host/protocol.hpp"

namespace arbiter {

class Launcher;

// A process that arbiter-host forked for us, in a group of its own and away from the terminal. The
// group is killed when this is destroyed, and when the referee ends in any way.
class Child {
 public:
  // How long a process that has closed its output is given to end.
  static constexpr std::chrono::seconds time_to_end{2};

  // Each throws an Error if the process cannot be started or confined. A player finds `rules`,
  // the descriptor of a sealed copy of its game's library, at rules_path.

  // A host for a plugin. `descriptors` are its output and, if it is confined, the library.
  Child(const SandboxPolicy& policy, std::span<const int> descriptors, int rules = -1);
  // A program. `descriptors` are its standard input, output and error, and for a player its ends
  // of the pipes of sandbox/trace_protocol.hpp.
  Child(const std::vector<std::string>& command, const SandboxPolicy& policy,
        std::span<const int> descriptors, int rules = -1);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  [[nodiscard]] pid_t pid() const { return started_.pid; }
  [[nodiscard]] bool can_park() const { return started_.can_park; }
  [[nodiscard]] const Descriptor& channel() const { return channel_; }
  [[nodiscard]] const Descriptor& listener() const { return listener_; }
  [[nodiscard]] const std::string& scratch_folder() const { return started_.scratch_folder; }

  // A descriptor that is ready once the process has ended, whether or not its children have.
  [[nodiscard]] Descriptor watch_for_end() const;

  // For a process that has closed its output: how it ended, waiting a moment for it to do so.
  [[nodiscard]] host::Status status() const;

 private:
  Child(const host::LaunchRequest& request, const SandboxPolicy& policy,
        std::span<const int> descriptors, int rules);

  std::shared_ptr<Launcher> launcher_;
  Descriptor channel_;
  Descriptor listener_;
  host::Started started_;
};

// "was killed by SIGSEGV (segmentation fault)", "exited with status 3".
std::string describe(const host::Status& status);

// Whether it died of a signal that no bug raises, and that a person, a batch system or the kernel's
// out-of-memory killer sends.
bool was_killed_from_outside(const host::Status& status);

// The error that voids the game of a player that was. It may have filled a machine that has less
// memory than its limit promises. That is not its fault, but playing the game again would give it a
// second chance, so the error is then Error::Refused.
Error killed_from_outside(const std::string& subject, const host::Status& status);

std::pair<Descriptor, Descriptor> socket_pair(int type);

// Reading it never blocks: a plugin can open its own output and take what poll has just shown us.
struct Pipe {
  Pipe();

  Descriptor reader;
  Descriptor writer;
};

}  // namespace arbiter
