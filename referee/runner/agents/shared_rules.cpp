#include "agents/shared_rules.hpp"

#include <algorithm>
#include <tuple>

#include <arbiter/search.hpp>

#include "games/registry.hpp"

namespace arbiter {
namespace {

// False if the rules never offered the move. A player may name anything.
bool play_if_offered(State& state, std::string_view move) {
  const Mover::Kind kind = state.mover().kind;
  if (kind == Mover::Nobody) return false;
  if (kind != Mover::Chance && std::ranges::count(state.legal_moves(), move) == 0) return false;
  try {
    state.apply(move);
  } catch (const Error& error) {
    if (kind == Mover::Chance && error.kind() == Error::Invalid) return false;
    throw;
  }
  return true;
}

// All that a search can ask of one position.
void ask_everything(const State& state) {
  if (!state.clone()) throw Error(Error::Failed, "its state cannot be copied: it needs clone()");
  Random random(0);
  if (state.mover().kind == Mover::Chance) std::ignore = state.draw(random);
  std::ignore = state.legal_moves();
  std::ignore = state.outcome();
  std::ignore = state.view(spectator);
}

}  // namespace

void throw_if_rules_failed(const Fault& fault, const SeatAssignment& assignment,
                           std::span<const std::string> history) {
  const std::size_t at = fault.reason.find(detail::rules_failed_after);
  if (at == std::string::npos || assignment.rules->has_secrets) return;
  std::string_view line = std::string_view(fault.reason).substr(at);
  line = line.substr(0, line.find(" ]:")).substr(detail::rules_failed_after.size());
  try {
    const auto state = start_game(*assignment.rules, assignment.options);
    for (const std::string& move : history) state->apply(move);
    for (const std::string_view move : split(line)) {
      if (!play_if_offered(*state, move)) break;
    }
    ask_everything(*state);
  } catch (const Error& error) {
    throw Error(Error::Failed, "in a player's search of " + assignment.rules->name + ", after " +
                                   quote(line) + " from the game's position: " + error.what());
  }
}

}  // namespace arbiter
