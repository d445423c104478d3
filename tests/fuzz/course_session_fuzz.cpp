#include "../clients/gateway/rig.hpp"
#include "fuzz.hpp"

// Whatever a client sends, it gets lines of printable ASCII and telnet's refusals.
void fuzz(std::string_view input) {
  arbiter::gateway::testing::Rig rig;
  std::string output = rig.send(input.substr(0, input.size() / 2));
  output += rig.send(input.substr(input.size() / 2));
  rig.session.end_of_input(rig.now);
  output += rig.wait(std::chrono::minutes(1));
  for (std::size_t at = 0; at < output.size(); at += output[at] == '\xff' ? 3 : 1) {
    const char c = output[at];
    require(c == '\xff' || c == '\r' || c == '\n' || (c >= ' ' && c <= '~'));
  }
}
