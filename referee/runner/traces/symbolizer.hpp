// Giving the addresses in a player's trace their functions, files and lines. A player's binary and
// its debug information are untrusted, so they are read only by arbiter-symbolize, which is
// confined as the player is and has limits on its time and memory.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "game/turn.hpp"
#include "sandbox/policy.hpp"
#include "traces/trace_lines.hpp"

namespace arbiter::traces {

// The process that wrote a trace, whose files must still be there.
struct TracedProcess {
  const SandboxPolicy& policy;
  std::string scratch_folder;
  // For a host: the path by which it loaded its plugin, and the descriptor of a copy.
  std::string plugin_path{};
  int plugin_copy = -1;
};

// One player's. It remembers each address, so a fault that comes in every game is looked up once.
// Any thread may use it.
class Symbolizer {
 public:
  // Gives the fault the backtrace of `lines`, and adds any cause to its reason. Trouble in finding
  // the names only makes the backtrace poorer.
  void explain(Fault& fault, std::string_view lines, const TracedProcess& process);

 private:
  using Place = std::pair<std::string, std::uint64_t>;  // an object, and an address in it

  void name_calls(std::vector<Stack>& stacks, const TracedProcess& process);
  void look_up(const std::vector<Place>& places, const TracedProcess& process);

  std::mutex mutex_;
  std::map<Place, std::vector<Call>> known_;  // with the calls that were inlined there
  bool has_given_up_ = false;                 // its files are too much for the limits
};

}  // namespace arbiter::traces
