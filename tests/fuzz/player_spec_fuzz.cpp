#include "agents/engine_command.hpp"
#include "fuzz.hpp"
#include "game/player_spec.hpp"
#include "text/shell.hpp"

void fuzz(std::string_view input) {
  const auto spec = arbiter::PlayerSpec::parse(input);
  require(!spec.name.empty());
  for (const auto& [key, value] : spec.options) {
    const auto words = arbiter::split_command(value);
    require(arbiter::split_command(arbiter::shell_command(words)) == words);
  }
}
