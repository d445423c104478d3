// What every game must do, checked along random games.
#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>
#include <variant>

#include <gmock/gmock.h>

#include "games/shipped.hpp"
#include "sdk/disguises.hpp"
#include "sdk/playing.hpp"

namespace arbiter::testing_games {
namespace {

using testing::Contains;
using testing::IsEmpty;

// A scene as a front end reads it: all its words, and the moves that it offers.
struct Reading {
  std::string text;
  Moves offered;

  explicit Reading(const scene::Scene& scene)
      : text(scene.news + scene.prompt + scene.line + join(scene.tallies, "|")) {
    for (const scene::Panel& panel : scene.panels) {
      text += '\n' + panel.title;
      std::visit([&](const auto& content) { read(content); }, panel.content);
    }
  }

  void read(const scene::Buttons& buttons) {
    for (const scene::Choice& choice : buttons.choices) offered.push_back(choice.move);
  }
  void read(const scene::Grid& grid) {
    EXPECT_EQ(grid.cells.size(), grid.column_labels.size() * grid.row_labels.size());
    for (const scene::Cell& cell : grid.cells) {
      text += cell.name + cell.description + std::to_string(static_cast<int>(cell.piece));
      read(scene::Buttons{cell.choices});
    }
  }
  void read(const scene::Cards& cards) {
    for (const scene::Card& card : cards.cards) {
      text += '[' + card.face + ']';
      if (!card.move.empty()) offered.push_back(card.move);
    }
  }
  void read(const scene::Table& table) {
    for (const scene::Row& row : table.rows) {
      EXPECT_EQ(row.cells.size(), table.headings.size());
      text += join(row.cells, "|");
    }
  }
};

// All that reaches one viewer.
std::string shown_to(Viewer viewer, const State& state) {
  const Mover mover = state.mover();
  const bool moves = mover.kind == Mover::Player && viewer == mover.seat;
  std::ostringstream text;
  text << mover.kind << mover.seat.index << state.view(viewer) << Reading(state.scene(viewer)).text
       << (moves ? join(state.legal_moves(), " ") : "");
  for (const double score : state.outcome().scores) text << ' ' << score;
  return text.str();
}

// The seat that the scores put ahead, or -1. A lone seat plays against a score of 0.
int leader(const std::vector<double>& scores) {
  if (scores.size() == 1) return scores[0] > 0 ? 0 : -1;
  if (scores[0] == scores[1]) return -1;
  return scores[0] > scores[1] ? 0 : 1;
}

struct Setting {
  std::string name;
  const Rules* rules;
  OptionMap options;
};

void PrintTo(const Setting& setting, std::ostream* out) { *out << setting.name; }

// Each game with its default options, and with those of each role that has any.
std::vector<Setting> settings() {
  std::vector<Setting> all;
  for (const Rules& rules : shipped_games().all()) {
    const std::string name = join(split(rules.name, "-"), "_");
    all.push_back({name, &rules, {}});
    for (const Role& role : rules.roles) {
      if (!role.options.empty()) all.push_back({name + '_' + role.name, &rules, role.options});
    }
  }
  return all;
}

class Conformance : public testing::TestWithParam<Setting> {
 protected:
  static const Rules& rules() { return *GetParam().rules; }

  static std::unique_ptr<State> after(const Moves& moves) {
    return play(rules().name, join(moves, " "), GetParam().options);
  }

  static Moves random_game(int seed) {
    Random random(seed);
    Moves moves;
    for (const auto state = after({}); state->mover().kind != Mover::Nobody;) {
      if (moves.size() == 5000) throw Error(Error::Failed, "the game does not end");
      moves.push_back(state->apply(any_move(*state, random)).text);
    }
    return moves;
  }

  // The moves up to about `count` points, spread over a game and short of its end.
  static std::vector<Moves> beginnings(const Moves& moves, int count) {
    std::vector<Moves> found;
    const auto step = std::ssize(moves) / count | 1;
    for (std::ptrdiff_t length = 0; length < std::ssize(moves); length += step) {
      found.emplace_back(moves.begin(), moves.begin() + length);
    }
    return found;
  }
};

TEST_P(Conformance, RandomPlayEndsAndTheWinnerHasTheBestScore) {
  for (int seed = 0; seed < 20; ++seed) {
    const auto state = after(random_game(seed));
    const Outcome outcome = state->outcome();
    ASSERT_EQ(outcome.scores.size(), rules().seats.size());
    EXPECT_THAT(state->legal_moves(), IsEmpty());
    const int winner = outcome.winner ? outcome.winner->index : -1;
    EXPECT_EQ(winner, leader(outcome.scores)) << "seed " << seed;
  }
}

TEST_P(Conformance, EveryListedMoveIsAcceptedInItsStandardSpelling) {
  for (const Moves& moves : beginnings(random_game(1), 4)) {
    if (after(moves)->mover().kind == Mover::Chance) continue;
    const Moves legal = after(moves)->legal_moves();
    EXPECT_EQ(std::set(legal.begin(), legal.end()).size(), legal.size());
    for (const std::string& move : legal) {
      EXPECT_EQ(after(moves)->apply(move).text, move);
      EXPECT_EQ(split(printable(move)).front(), move);
    }
    EXPECT_EQ(after(moves)->apply(' ' + upper_case(legal[0]) + "\r\n").text, legal[0]);
    EXPECT_EQ(after(moves)->apply(lower_case(legal[0])).text, legal[0]);
  }
}

TEST_P(Conformance, OtherMovesAreRefusedAndChangeNothing) {
  const Moves game = random_game(2);
  std::set<std::string> tried{"", " ", "?", "pass", "go", "a0", "k11", "1=", "\xff\x1b", {'\0'}};
  tried.emplace(5000, '1');
  tried.insert(game.begin(), game.end());
  for (const Moves& moves : beginnings(game, 12)) {
    const auto state = after(moves);
    const bool is_draw = state->mover().kind == Mover::Chance;
    const Moves legal = is_draw ? Moves{} : state->legal_moves();
    const std::string before = shown_to(state->mover().seat, *state);
    for (const std::string& move : tried) {
      if (std::ranges::count(legal, move) > 0) continue;
      if (is_draw && move.find(',') != std::string::npos) continue;
      const std::string reason = refusal(*state, move);
      ASSERT_NE(reason, "") << quote(move) << " after " << join(moves, " ");
      EXPECT_EQ(printable(reason), reason);
    }
    EXPECT_EQ(shown_to(state->mover().seat, *state), before);
  }
}

TEST_P(Conformance, AReplayGivesTheSameState) {
  Random random(3);
  Moves moves;
  for (const auto state = after({}); state->mover().kind != Mover::Nobody;) {
    moves.push_back(state->apply(any_move(*state, random)).text);
    if (random.below(20) != 0 && state->mover().kind != Mover::Nobody) continue;
    const auto replayed = after(moves);
    for (const Viewer viewer : all_viewers(rules())) {
      EXPECT_EQ(shown_to(viewer, *replayed), shown_to(viewer, *state));
    }
  }
}

TEST_P(Conformance, ASceneOffersLegalMovesToTheMoverAlone) {
  const auto state = after({});
  for (const std::string& move : random_game(4)) {
    const Mover mover = state->mover();
    EXPECT_TRUE(mover.kind != Mover::Chance || rules().has_chance);
    EXPECT_TRUE(mover.kind != Mover::Forced || state->legal_moves().size() == 1);
    for (const Viewer viewer : all_viewers(rules())) {
      const scene::Scene scene = state->scene(viewer);
      const bool moves = mover.kind == Mover::Player && viewer == mover.seat;
      const Moves legal = moves ? state->legal_moves() : Moves{};
      const Moves offered = Reading(scene).offered;
      EXPECT_EQ(scene.tallies.size(), rules().seats.size());
      EXPECT_EQ(scene.prompt.empty(), !moves);
      EXPECT_TRUE(scene.typed_move || offered.size() == legal.size());
      for (const std::string& choice : offered) EXPECT_THAT(legal, Contains(choice));
    }
    state->apply(move);
  }
}

TEST_P(Conformance, ChangingSomethingHiddenChangesNobodyElsesView) {
  const auto disguise = disguises.find(rules().name);
  if (disguise == disguises.end()) {
    const auto state = after({});
    for (const std::string& move : random_game(5)) {
      ASSERT_FALSE(state->apply(move).cover) << "a game with hidden moves needs a disguise";
      EXPECT_EQ(state->view(spectator), state->view(Seat{0}));
    }
    return;
  }
  EXPECT_TRUE(rules().has_secrets);
  Random random(5);
  int changed = 0;
  for (const Moves& moves : beginnings(random_game(5), 40)) {
    for (const Viewer viewer : all_viewers(rules())) {
      const Moves other = disguise->second(moves, viewer, random);
      if (other == moves) continue;
      ++changed;
      EXPECT_EQ(shown_to(viewer, *after(other)), shown_to(viewer, *after(moves)));
    }
  }
  EXPECT_GT(changed, 5);
}

// Plugins parse this text, so it must never change. A new game's file is written by the first run.
TEST_P(Conformance, TheViewTextMatchesItsGoldenFile) {
  const std::string path = std::string(GOLDEN_VIEWS "/") + GetParam().name + ".txt";
  std::string text;
  const Moves game = random_game(6);
  std::vector<Moves> points = beginnings(game, 10);
  points.push_back(game);
  for (const Moves& moves : points) {
    const auto state = after(moves);
    for (const Viewer viewer : all_viewers(rules())) {
      if (viewer && state->view(viewer) == state->view(spectator)) continue;
      const std::string who = viewer ? rules().seats[viewer->index] : "spectator";
      text += std::to_string(moves.size()) + ' ' + who + ": " + state->view(viewer) + '\n';
    }
  }
  const std::ifstream golden(path);
  if (!golden) {
    std::ofstream(path) << text;
    FAIL() << "wrote " << path << ": read it, and commit it";
  }
  EXPECT_EQ(text, (std::ostringstream() << golden.rdbuf()).str());
}

INSTANTIATE_TEST_SUITE_P(Games, Conformance, testing::ValuesIn(settings()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace arbiter::testing_games
