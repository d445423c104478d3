// What every game must do, checked along random games. `arbiter rules check` and the tests of the
// shipped games both run this.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <arbiter/rules.hpp>

namespace arbiter::conformance {

using Moves = std::vector<std::string>;

// Changes something that `viewer` cannot see, or returns `moves` as they are.
using Disguise = std::function<Moves(Moves moves, Viewer viewer, Random& random)>;

struct Setting {
  const Rules* rules;
  OptionMap options{};
  std::string role{};   // whose options those are, if any
  Disguise disguise{};  // makes the check of secrets a thorough one
};

// The game with `options`, and with those of each role that has any.
std::vector<Setting> settings_of(const Rules& rules, const OptionMap& options = {});

struct Verdict {
  std::string check;
  std::string problem{};  // empty if it passed
  Moves moves{};          // that lead to the problem
};

// Reports each check as it is done. If random games cannot be played, it reports only that.
void run(const Setting& setting, const std::function<void(const Verdict&)>& report);

// The moves of a whole game, which are the same for each seed.
Moves random_game(const Setting& setting, int seed);

// The moves up to about `count` points, spread over a game and short of its end.
std::vector<Moves> beginnings(const Moves& moves, int count);

// A legal move, or a draw of chance.
std::string any_move(const State& state, Random& random);

std::vector<Viewer> all_viewers(const Rules& rules);

}  // namespace arbiter::conformance
