// The one include of a plugin that searches any game without secrets. Its function is
//
//   std::string choose(const arbiter::GameState& state, arbiter::Turn& turn);
//
// A GameState is played by the library of rules that the referee itself uses.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <arbiter/detail/imported_rules.hpp>
#include <arbiter/player.hpp>
#include <arbiter/rules.hpp>

namespace arbiter {

// A position to copy, list moves from, play and score. Each thread needs copies of its own.
class GameState {
 public:
  static constexpr std::string_view game = "* -secrets";

  explicit GameState(std::unique_ptr<State> state)
      : state_(std::move(state)), mover_(state_->mover()) {}

  GameState(const GameState& other) : state_(other.state_->clone()), mover_(other.mover_) {
    if (!state_) throw Error(Error::Failed, "the game's state cannot be copied");
  }
  GameState(GameState&&) = default;
  GameState& operator=(GameState other) noexcept {
    state_ = std::move(other.state_);
    mover_ = other.mover_;
    return *this;
  }
  ~GameState() = default;

  [[nodiscard]] bool is_over() const { return mover_.kind == Mover::Nobody; }

  // Whether a die or the like moves next. `random_move` then gives a draw with the right odds.
  [[nodiscard]] bool is_chance() const { return mover_.kind == Mover::Chance; }

  // The seat that moves, unless chance does or the game is over. It may move twice in a row.
  [[nodiscard]] Seat seat() const { return mover_.seat; }

  // A forced move, such as a pass, is the only one. There are none when chance moves.
  [[nodiscard]] std::vector<std::string> legal_moves() const {
    if (is_over() || is_chance()) return {};
    std::vector<std::string> moves = state_->legal_moves();
    if (moves.empty()) throw Error(Error::Failed, "the seat that moves has no legal move");
    return moves;
  }

  // Any legal move, or a draw of chance.
  [[nodiscard]] std::string random_move(Random& random) const {
    if (is_over()) throw illegal_move("the game is over");
    return is_chance() ? state_->draw(random) : random.pick(legal_moves());
  }

  // Plays a move or a draw here. Throws Error::Invalid, and changes nothing, if it is not legal.
  void apply(std::string_view move) {
    if (is_over()) throw illegal_move("the game is over");
    state_->apply(move);
    mover_ = state_->mover();
  }

  // The state after a move. This one stays as it is.
  [[nodiscard]] GameState play(std::string_view move) const {
    GameState next = *this;
    next.apply(move);
    return next;
  }

  // The scores so far, and the winner once the game is over.
  [[nodiscard]] Outcome outcome() const { return state_->outcome(); }

  // The seat's score less its opponent's, if it has one.
  [[nodiscard]] double lead(Seat of) const {
    const std::vector<double> scores = outcome().scores;
    return scores.at(of.index) - (scores.size() > 1 ? scores[other(of).index] : 0);
  }

  // The text that the game's page describes, for an evaluation of your own.
  [[nodiscard]] std::string view() const {
    return state_->view(is_over() || is_chance() ? spectator : Viewer(seat()));
  }

 private:
  std::unique_ptr<State> state_;
  Mover mover_;
};

namespace detail {

// Loads the rules before the game, and replays the history for each turn.
template <>
class ViewReader<GameState> {
 public:
  ViewReader(const ArbiterSetup& setup, const ArbiterHost& host) {
    const ArbiterRules* abi =
        host.size > offsetof(ArbiterHost, rules) ? host.rules(host.context) : nullptr;
    if (abi == nullptr) {
      throw Error(Error::Refused, std::string(text(setup.game)) +
                                      " has secrets, so a player cannot search it with its rules");
    }
    Options game_options = options(setup.game_options, setup.game_option_count);
    start_.emplace(import_rules(abi).start(game_options));
  }

  [[nodiscard]] GameState read(const ArbiterTurn& turn) const {
    GameState state = *start_;
    for (const ArbiterText move : std::span(turn.history, turn.history_count)) {
      state.apply(text(move));
    }
    return state;
  }

 private:
  std::optional<GameState> start_;
};

}  // namespace detail
}  // namespace arbiter
