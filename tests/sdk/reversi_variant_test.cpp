#include <algorithm>
#include <map>

#include <gmock/gmock.h>

#include <arbiter/fields.hpp>
#include <arbiter/reversi/variant.hpp>

#include "sdk/playing.hpp"

namespace arbiter::reversi::variant {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing_games::play;

// Adds the leaves of every depth from `depth` on.
void count_leaves(const Position& position, int depth, std::vector<int>& leaves) {
  if (depth == std::ssize(leaves)) return;
  const Squares moves = position.legal_moves();
  leaves[depth] += std::max(moves.size(), 1);
  if (depth + 1 == std::ssize(leaves)) return;
  if (moves.empty()) count_leaves(position.pass(), depth + 1, leaves);
  for (const Square move : moves) count_leaves(position.play(move), depth + 1, leaves);
}

int perfect_disc_lead(const Position& position, int alpha, int beta) {
  if (position.is_over()) return position.disc_lead();
  if (position.must_pass()) return -perfect_disc_lead(position.pass(), -beta, -alpha);
  for (const Square move : position.legal_moves()) {
    if (alpha < beta)
      alpha = std::max(alpha, -perfect_disc_lead(position.play(move), -beta, -alpha));
  }
  return alpha;
}

TEST(ReversiVariant, PerftMatchesForEachSize) {
  const std::map<int, std::vector<int>> counts{{4, {4, 12, 44, 128, 424, 1256, 3624, 9116}},
                                               {6, {4, 12, 56, 244, 1364, 7604, 47740, 308716}},
                                               {8, {4, 12, 56, 244, 1396, 8200, 55092}},
                                               {10, {4, 12, 56, 244, 1396, 8200, 55180, 392268}},
                                               {12, {4, 12, 56, 244, 1396, 8200, 55180, 392268}}};
  for (const auto& [size, expected] : counts) {
    std::vector<int> leaves(expected.size());
    count_leaves(Position::start({.size = size}), 0, leaves);
    EXPECT_EQ(leaves, expected) << size;
  }
}

TEST(ReversiVariant, WithPerfectPlayOnFourByFourTheSecondPlayerHasEightDiscsMore) {
  EXPECT_EQ(perfect_disc_lead(Position::start({.size = 4}), -17, 17), -8);
}

// The legal moves in a view, found by walking its text.
std::vector<std::string> walked_moves(const std::string& view, int size) {
  const char own = view[size * size + 1];
  const auto at = [&](int column, int row) {
    const bool is_on = std::min(column, row) >= 0 && std::max(column, row) < size;
    return is_on ? view[row * size + column] : '-';
  };
  std::vector<std::string> moves;
  for (int index = 0; index < size * size; ++index) {
    for (int way = 0; way < 9 && view[index] == '-'; ++way) {
      const auto mark = [&](int far) {
        return at(index % size + far * (way % 3 - 1), index / size + far * (way / 3 - 1));
      };
      int length = 1;
      while (mark(length) != '-' && mark(length) != own) ++length;
      if (length == 1 || mark(length) != own) continue;
      moves.push_back(to_string(Square::at(index % size, index / size)));
      break;
    }
  }
  return moves;
}

TEST(ReversiVariant, WholeGamesOfEverySizeHaveTheRightMovesViewsAndScores) {
  Random random(1);
  for (int size = min_size; size <= max_size; ++size) {
    const auto state = play("reversi", "", {{"size", std::to_string(size)}, {"goal", "fewest"}});
    Position position = Position::start({size, true, false});
    while (state->mover().kind != Mover::Nobody) {
      const std::string view = state->view(spectator);
      ASSERT_EQ(Position::parse(view), position);
      ASSERT_EQ(texts_of(position.legal_moves()), walked_moves(view, size));
      const auto move = Square::parse(state->apply(random.pick(state->legal_moves())).text);
      position = move ? position.play(*move) : position.pass();
    }
    const std::string board = state->view(spectator).substr(0, size * size);
    const auto black_lead = std::ranges::count(board, 'X') - std::ranges::count(board, 'O');
    const Outcome outcome = state->outcome();
    EXPECT_EQ(outcome.scores[0] + outcome.scores[1], size * size);
    EXPECT_EQ(outcome.scores[0] > outcome.scores[1], black_lead < 0);
    EXPECT_EQ(outcome.winner == Seat{0}, black_lead < 0);
  }
}

TEST(ReversiVariant, WhoeverIsWipedOutWinsWhereTheGoalIsTheFewest) {
  const auto state = play("reversi", "d3 c3 b3 d2 e1 d6 d7 e3 f4", {{"goal", "fewest"}});
  EXPECT_THAT(state->outcome().scores, ElementsAre(0, 64));
  EXPECT_EQ(state->scene(spectator).panels.at(0).title, "Fewest discs wins");
}

TEST(ReversiVariant, APassCanEndTheGame) {
  const auto state = play("reversi", "c4 c3 c2 b2 e6 c1 a1 a3", {{"passes", "end"}});
  EXPECT_EQ(state->mover().kind, Mover::Nobody);
  EXPECT_EQ(state->outcome().winner, Seat{0});  // by 8 discs to 4
  EXPECT_THAT(state->scene(spectator).news, HasSubstr("Black had no move"));
}

TEST(ReversiVariant, TheStandardGameRecordsNoneOfTheOptions) {
  const Rules& rules = shipped_games().find("reversi");
  const OptionMap spelled{{"size", "8"}, {"goal", "MOST"}, {"passes", "play"}};
  EXPECT_EQ(complete_options(rules, spelled), (OptionMap{{"first", "black"}}));
  EXPECT_EQ(variant_of(rules, spelled), "");
  EXPECT_EQ(variant_of(rules, {{"size", "6"}, {"passes", "end"}}), "size=6, passes=end");
  for (const char* size : {"3", "13", "08", "6x6"}) {
    EXPECT_THROW(complete_options(rules, {{"size", size}}), Error) << size;
  }
}

TEST(ReversiVariant, ASquareOrAPositionMustFitTheBoard) {
  const auto state = play("reversi", "", {{"size", "4"}, {"position", "XO--XO----------X"}});
  EXPECT_THAT(state->legal_moves(), ElementsAre("c1", "c2", "c3"));
  EXPECT_THAT(testing_games::refusal(*state, "e1"), HasSubstr("from a1 to d4"));
  EXPECT_THROW(play("reversi", "", {{"size", "6"}, {"position", "XO--XO----------X"}}), Error);
}

}  // namespace
}  // namespace arbiter::reversi::variant
