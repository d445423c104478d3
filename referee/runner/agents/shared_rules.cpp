#include "agents/shared_rules.hpp"

#include <algorithm>
#include <tuple>

#include <arbiter/text.hpp>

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
  if (state.legal_moves().empty() && state.mover().kind <= Mover::Forced) {
    throw Error(Error::Failed, "the seat that moves has no legal move");
  }
  std::ignore = state.outcome();
  std::ignore = state.view(spectator);
}

void replay_search(const SeatAssignment& assignment, std::span<const std::string> history,
                   std::span<const std::string> searched) {
  try {
    const auto state = start_game(*assignment.rules, assignment.options);
    for (const std::string& move : history) state->apply(move);
    for (const std::string& move : searched) {
      if (!play_if_offered(*state, move)) break;
    }
    ask_everything(*state);
  } catch (const Error& error) {
    throw Error(Error::Failed, "in a player's search of " + assignment.rules->name + ", after " +
                                   quote(join(searched, " ")) +
                                   " from the game's position: " + error.what());
  }
}

}  // namespace

void throw_if_rules_failed(const Fault& fault, const SeatAssignment& assignment,
                           std::span<const std::string> history) {
  constexpr std::size_t max_searches = 20;
  if (assignment.rules->has_secrets) return;
  for (const std::span<const std::string> moves :
       std::span(fault.searches).last(std::min(fault.searches.size(), max_searches))) {
    // A fault in a position that this game can no longer reach is no excuse.
    if (std::ranges::mismatch(history, moves).in1 != history.end()) continue;
    replay_search(assignment, history, moves.subspan(history.size()));
  }
}

}  // namespace arbiter
