#include "rules/conformance.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <arbiter/detail/scene_items.hpp>

#include "errors/catch_error.hpp"
#include "game/replay.hpp"
#include "games/registry.hpp"
#include "rules/scene_shape.hpp"

namespace arbiter::conformance {
namespace {

// A scene as a front end reads it: all that it holds, and the moves that it offers.
struct Reading {
  std::string text;
  std::set<std::string> offered;

  explicit Reading(const scene::Scene& scene) {
    const ArbiterSceneSink sink{sizeof sink, this, [](void* self, const ArbiterSceneItem* item) {
                                  static_cast<Reading*>(self)->read(*item);
                                }};
    detail::SceneWriter(sink).write(scene);
  }

 private:
  void read(const ArbiterSceneItem& item) {
    const std::string_view first = detail::text(item.text);
    const std::string_view second = detail::text(item.detail);
    text += fmt::format("{} {} {} {} {} {} {}\n", item.kind, first, second, item.style, item.owner,
                        item.marked, item.changed);
    if (item.kind == ARBITER_SCENE_CHOICE) offered.emplace(first);
    if (item.kind == ARBITER_SCENE_CARD && !second.empty()) offered.emplace(second);
  }
};

// All that reaches one viewer, by the function that gives it.
using Shown = std::map<std::string_view, std::string>;

Shown shown_to(Viewer viewer, const State& state) {
  const Mover mover = state.mover();
  return {{"mover()", fmt::format("{} {}", static_cast<int>(mover.kind), mover.seat.index)},
          {"view()", state.view(viewer)},
          {"scene()", Reading(state.scene(viewer)).text},
          {"legal_moves()", is_to_move(state, viewer) ? join(state.legal_moves(), " ") : ""},
          {"outcome()", fmt::format("{}", fmt::join(state.outcome().scores, " "))}};
}

// The seat that the scores put ahead. A lone seat plays against a score of 0.
std::optional<Seat> leader(const std::vector<double>& scores) {
  const double lead = scores.size() == 1 ? std::max(scores[0], 0.0) : scores[0] - scores[1];
  if (lead == 0) return std::nullopt;
  return Seat{lead > 0 ? 0 : 1};
}

void expect(bool holds, const std::string& otherwise) {
  if (!holds) throw Error(Error::Failed, otherwise);
}

// Why the move is refused, if it is.
std::optional<std::string> refusal_of(State& state, std::string_view move) {
  try {
    state.apply(move);
    return std::nullopt;
  } catch (const Error& error) {
    if (error.kind() != Error::Invalid) throw;
    return error.what();
  }
}

// Each check throws an Error for the first problem that it finds.
class Suite {
 public:
  explicit Suite(const Setting& setting) : setting_(setting), rules_(*setting.rules) {}

  // The moves to the position that was last looked at.
  [[nodiscard]] const Moves& moves() const { return moves_; }

  Moves random_game(int seed) {
    Random random(seed);
    for (const auto state = after({}); state->mover().kind != Mover::Nobody;) {
      if (std::ssize(moves_) == max_moves) {
        throw Error(Error::Failed,
                    fmt::format("a random game has not ended after {} moves; it needs a rule that "
                                "ends it, such as a draw after so many moves",
                                max_moves));
      }
      play(*state, any_move(*state, random));
    }
    return moves_;
  }

  void random_games_end() {
    for (int seed = 0; seed < games; ++seed) {
      games_.push_back(random_game(seed));
      expect(!moves_.empty(), "the game is over before its first move");
    }
  }

  void the_best_score_wins() {
    for (const Moves& game : games_) {
      const auto state = after(game);
      const Outcome outcome = state->outcome();
      expect(outcome.scores.size() == rules_.seats.size(), "outcome() lacks a score for a seat");
      expect(outcome.winner == leader(outcome.scores),
             fmt::format("the scores are {}, but outcome() names {} as the winner",
                         fmt::join(outcome.scores, " and "),
                         outcome.winner ? rules_.seats.at(outcome.winner->index) : "nobody"));
      expect(state->legal_moves().empty(), "the game is over, but legal_moves() is not empty");
    }
  }

  void listed_moves_are_accepted() {
    for (const Moves& moves : beginnings(games_[1], 4)) {
      const auto state = after(moves);
      if (state->mover().kind == Mover::Chance) continue;
      const Moves legal = state->legal_moves();
      std::set<std::string> seen;
      for (const std::string& move : legal) {
        expect(seen.insert(lower_case(move)).second,
               "legal_moves() gives " + quote(move) + " twice");
        expect(split(printable(move)) == std::vector<std::string_view>{move},
               quote(move) + " is not one printable word");
        expect_spelling(moves, move, move);
      }
      expect_spelling(moves, ' ' + upper_case(legal.at(0)) + "\r\n", legal[0]);
      expect_spelling(moves, lower_case(legal[0]), legal[0]);
    }
  }

  void other_moves_are_refused() {
    const std::set<std::string> nonsense{"", " ", "?", "\xff\x1b", {'\0'}, std::string(5000, '1')};
    std::set<std::string> all{"pass", "go", "a0", "k11", "1="};
    all.insert(nonsense.begin(), nonsense.end());
    all.insert(games_[2].begin(), games_[2].end());
    for (const Moves& moves : beginnings(games_[2], 12)) {
      const auto state = after(moves);
      const bool is_draw = state->mover().kind == Mover::Chance;
      std::set<std::string> legal;
      for (const auto& move : is_draw ? Moves{} : state->legal_moves()) {
        legal.insert(lower_case(move));
      }
      const Viewer viewer = state->mover().seat;
      const Shown before = shown_to(viewer, *state);
      for (const std::string& move : is_draw ? nonsense : all) {
        if (legal.contains(lower_case(move))) continue;
        const auto reason = refusal_of(*state, move);
        expect(reason.has_value(), "apply() accepted " + quote(move) + ", which is not legal");
        expect(!reason->empty() && printable(*reason) == *reason,
               "apply() must give a printable reason for refusing " + quote(move));
      }
      expect_same(before, shown_to(viewer, *state), viewer, "after apply() refused a move");
    }
  }

  void a_replay_gives_the_same_game() {
    expect(random_game(3) == games_[3],
           "the same choices gave another game; the rules must keep nothing outside their state, "
           "and take chance only from the generator that draw() is given");
    Random random(3);
    const auto state = after({});
    for (const std::string& move : games_[3]) {
      play(*state, move);
      if (random.below(20) != 0 && state->mover().kind != Mover::Nobody) continue;
      expect_same_for_all(*state, *after(moves_), "when the same moves are played again");
    }
  }

  void a_copy_stands_alone() {
    for (const Moves& moves : beginnings(games_[4], 12)) {
      const auto state = after(moves);
      const auto copy = state->clone();
      if (!copy && rules_.has_secrets) return;
      expect(copy != nullptr,
             "clone() gives no copy, so no player can search; derive the state from Copyable");
      expect_same_for_all(*state, *copy, "in a copy");
      const std::string& next = games_[4][moves.size()];
      copy->apply(next);
      expect_same_for_all(*state, *after(moves), "once a move is played in a copy");
      play(*state, next);
      expect_same_for_all(*state, *copy, "when a copy and its original play the same move");
    }
  }

  void scenes_offer_the_legal_moves() {
    const auto state = after({});
    for (const std::string& move : games_[4]) {
      const Mover::Kind kind = state->mover().kind;
      expect(kind != Mover::Chance || rules_.has_chance, "chance moves, but has_chance is not set");
      expect(kind != Mover::Forced || state->legal_moves().size() == 1,
             "a forced move must be the only legal one");
      for (const Viewer viewer : all_viewers(rules_)) check_scene(*state, viewer);
      play(*state, move);
    }
    for (const Viewer viewer : all_viewers(rules_)) check_scene(*state, viewer);
  }

  void secrets_are_declared_and_kept() {
    if (!rules_.has_secrets) return everyone_sees_all();
    covers_hide_something();
    if (!setting_.disguise) return;
    Random random(5);
    int changed = 0;
    for (const Moves& moves : beginnings(games_[5], 40)) {
      for (const Viewer viewer : all_viewers(rules_)) {
        const Moves disguised = setting_.disguise(moves, viewer, random);
        if (disguised == moves) continue;
        ++changed;
        const Shown otherwise = shown_to(viewer, *after(disguised));
        expect_same(otherwise, shown_to(viewer, *after(moves)), viewer, "when a secret changes");
      }
    }
    expect(changed > 5, "the disguise finds too little to change");
  }

 private:
  static constexpr int games = 20;

  Played play(State& state, const std::string& move) {
    try {
      Played played = state.apply(move);
      moves_.push_back(played.text);
      return played;
    } catch (const Error& error) {
      if (error.kind() != Error::Invalid) throw;
      throw error.at("apply() refused " + quote(move) + ", which should be legal");
    }
  }

  // `moves` is a copy, since it may be `moves_`.
  std::unique_ptr<State> after(Moves moves) {
    moves_.clear();
    auto state = start_game(rules_, setting_.options);
    for (std::string& move : moves) play(*state, std::exchange(move, {}));
    return state;
  }

  [[nodiscard]] std::string name_of(Viewer viewer) const {
    return viewer ? rules_.seats[viewer->index] : "a spectator";
  }

  void expect_same(const Shown& first, const Shown& second, Viewer viewer,
                   std::string_view when) const {
    for (const auto& [function, text] : first) {
      if (text == second.at(function)) continue;
      throw Error(Error::Failed,
                  fmt::format("{} for {} differs {}", function, name_of(viewer), when));
    }
  }

  void expect_same_for_all(const State& first, const State& second, std::string_view when) const {
    for (const Viewer viewer : all_viewers(rules_)) {
      expect_same(shown_to(viewer, first), shown_to(viewer, second), viewer, when);
    }
  }

  void expect_spelling(const Moves& moves, const std::string& typed, const std::string& standard) {
    const auto state = after(moves);
    try {
      const std::string played = state->apply(typed).text;
      expect(played == standard, fmt::format("apply() plays {} as {}, not as {}", quote(typed),
                                             quote(played), quote(standard)));
    } catch (const Error& error) {
      if (error.kind() != Error::Invalid) throw;
      throw error.at(
          fmt::format("apply() must take {} in either case and with spaces around it, as "
                      "listed_move() does, but it refused {}",
                      quote(standard), quote(typed)));
    }
  }

  void check_scene(const State& state, Viewer viewer) const {
    const int seats = static_cast<int>(rules_.seats.size());
    for (const scene::Scene& drawn : {state.scene(viewer), state.open_scene(viewer)}) {
      if (const auto flaw = flaw_in_shape(drawn, seats)) throw Error(Error::Failed, *flaw);
    }
    const scene::Scene scene = state.scene(viewer);
    const bool moves = is_to_move(state, viewer);
    const Moves legal = moves ? state.legal_moves() : Moves{};
    const std::set<std::string> offered = Reading(scene).offered;
    const std::string subject = "scene() for " + name_of(viewer);
    for (const std::string& move : offered) {
      if (std::ranges::count(legal, move) > 0) continue;
      throw Error(Error::Failed, fmt::format("{} offers {}, which is not theirs to play now",
                                             subject, quote(move)));
    }
    for (const std::string& move : legal) {
      if (scene.typed_move || offered.contains(move)) continue;
      throw Error(Error::Failed, fmt::format("{} does not offer {}, and typed_move is not set",
                                             subject, quote(move)));
    }
    expect(scene.prompt.empty() != moves,
           subject + (moves ? " has no prompt on their move" : " has a prompt off their move"));
  }

  void everyone_sees_all() {
    const auto state = after({});
    for (const std::string& move : games_[5]) {
      expect(!play(*state, move).cover, "a move has a cover, but has_secrets is not set");
      for (const Viewer viewer : all_viewers(rules_)) {
        expect(state->view(viewer) == state->view(spectator),
               "view() for " + name_of(viewer) +
                   " differs from a spectator's, but has_secrets is not set");
      }
    }
  }

  // Some covered moves may show at once, as the second of two that are made at the same time does.
  // So the only sure sign of a leak is that a viewer can tell every one from another in its place.
  std::optional<Moves> leak_to(Viewer viewer) {
    constexpr int max_tries = 30;
    std::optional<Moves> leak;
    int tries = 0;
    for (const Moves& game : games_) {
      const auto state = after({});
      for (Moves before; before.size() < game.size() && tries < max_tries;) {
        const std::optional<bool> shows = covered_move_shows(viewer, *state, before, game);
        if (!shows) continue;
        if (!*shows) return std::nullopt;
        ++tries;
        if (!leak) leak = moves_;
      }
    }
    return leak;
  }

  // Plays the game's next move, and adds it to `before`. Returns whether the viewer can tell it
  // from another move with the same cover, or nothing if there is no such move to compare.
  std::optional<bool> covered_move_shows(Viewer viewer, State& state, Moves& before,
                                         const Moves& game) {
    const Mover mover = state.mover();
    const Moves legal = mover.kind == Mover::Player ? state.legal_moves() : Moves{};
    moves_ = before;
    const Played played = play(state, game[before.size()]);
    std::optional<bool> shows;
    if (played.cover && legal.size() > 1 && viewer != mover.seat) {
      const auto otherwise = after(before);
      const std::string& instead = played.text == legal.front() ? legal.back() : legal.front();
      if (play(*otherwise, instead).cover == played.cover) {
        shows = shown_to(viewer, *otherwise) != shown_to(viewer, state);
      }
    }
    before.push_back(played.text);
    return shows;
  }

  void covers_hide_something() {
    for (const Viewer viewer : all_viewers(rules_)) {
      const std::optional<Moves> leak = leak_to(viewer);
      if (!leak) continue;
      moves_ = *leak;
      throw Error(Error::Failed, "the last move has a cover, but what " + name_of(viewer) +
                                     " is shown gives it away");
    }
  }

  const Setting& setting_;
  const Rules& rules_;
  std::vector<Moves> games_;
  Moves moves_;
};

struct Check {
  const char* name;
  void (Suite::*run)();
};

constexpr std::array checks{
    Check{"random games can be played to their end", &Suite::random_games_end},
    Check{"the best score wins", &Suite::the_best_score_wins},
    Check{"every listed move is accepted", &Suite::listed_moves_are_accepted},
    Check{"any other move is refused, and changes nothing", &Suite::other_moves_are_refused},
    Check{"a replay gives the same game", &Suite::a_replay_gives_the_same_game},
    Check{"a copy of a state stands alone", &Suite::a_copy_stands_alone},
    Check{"a scene offers the legal moves, to the mover alone",
          &Suite::scenes_offer_the_legal_moves},
    Check{"secrets are declared and kept", &Suite::secrets_are_declared_and_kept}};

}  // namespace

std::vector<Setting> settings_of(const Rules& rules, const OptionMap& options) {
  std::vector<Setting> all{{&rules, options}};
  for (const Role& role : rules.roles) {
    if (role.options.empty()) continue;
    OptionMap merged = role.options;
    merged.insert(options.begin(), options.end());
    all.push_back({&rules, merged, role.name});
  }
  return all;
}

void run(const Setting& setting, const std::function<void(const Verdict&)>& report) {
  Suite suite(setting);
  for (const Check& check : checks) {
    const auto failure = catch_error([&] { (suite.*check.run)(); });
    report(failure ? Verdict{check.name, failure->what(), suite.moves()} : Verdict{check.name});
    if (failure && &check == &checks.front()) return;
  }
}

Moves random_game(const Setting& setting, int seed) { return Suite(setting).random_game(seed); }

std::vector<Moves> beginnings(const Moves& moves, int count) {
  std::vector<Moves> found;
  const auto step = std::ssize(moves) / count | 1;
  for (std::ptrdiff_t length = 0; length < std::ssize(moves); length += step) {
    found.emplace_back(moves.begin(), moves.begin() + length);
  }
  return found;
}

std::string any_move(const State& state, Random& random) {
  if (state.mover().kind == Mover::Chance) return state.draw(random);
  return random.pick(state.legal_moves());
}

std::vector<Viewer> all_viewers(const Rules& rules) {
  std::vector<Viewer> viewers{spectator};
  for (int seat = 0; seat < std::ssize(rules.seats); ++seat) viewers.emplace_back(Seat{seat});
  return viewers;
}

}  // namespace arbiter::conformance
