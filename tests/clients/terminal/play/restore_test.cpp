#include <set>

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <arbiter/random.hpp>

#include "clients/terminal/play/home.hpp"
#include "games/shipped.hpp"
#include "terminal/play/commands.hpp"

namespace arbiter::play {
namespace {

// All that the end of a game consists of, without its times.
std::vector<std::string> ending_of(const v1::GameView& view) {
  std::vector<std::string> ending{view.view(), view.result().DebugString()};
  for (const v1::MoveRecord& move : view.moves()) ending.push_back(move.text());
  return ending;
}

// Plays moves that depend on the seed and the position alone. Before each turn in `breaks` it saves
// and stops the referee. A game that can go into a file continues from it in a new database.
std::vector<std::string> play_through(const Rules& rules, std::uint64_t seed,
                                      std::set<int> breaks) {
  const ScratchFolder folder;
  const auto file = folder.path() / "game.save";
  auto database = folder.path() / "first.db";
  PlayOptions wanted{.name = "ada", .game = rules.name, .seed = seed};
  if (rules.seats.size() > 1) wanted.against = "random";
  for (int turn = 0;;) {
    const Home home(database);
    GameSession session(home.context, open_game(home.context, wanted));
    for (; await_turn(session) && breaks.erase(turn) == 0; ++turn) {
      session.move(Random(seed, turn).pick(session.view().legal_moves()));
    }
    if (session.over()) return ending_of(session.view());

    RC_ASSERT(execute(session, "save " + file.string()).kind == Reply::Done);
    RC_ASSERT(exists(file) == !(rules.has_secrets || rules.has_chance));
    session.leave();
    const bool by_file = exists(file) && turn % 2 == 0;
    if (by_file) database = folder.path() / (std::to_string(turn) + ".db");
    wanted = {.name = "ada", .resume = by_file ? file.string() : ""};
  }
}

class EveryGame : public testing::TestWithParam<std::size_t> {};

TEST_P(EveryGame, SavedAndRestoredAtRandomMovesReachesTheSameEnd) {
  const Rules& rules = shipped_games().all().at(GetParam());
  const auto property = [&] {
    const auto seed = *rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>());
    const auto turn = rc::gen::resize(100, rc::gen::inRange(0, 16));
    RC_ASSERT(play_through(rules, seed, *rc::gen::container<std::set<int>>(4, turn)) ==
              play_through(rules, seed, {}));
  };
  // RapidCheck's hundred cases would take minutes, since each starts five referees.
  rc::detail::TestParams few = rc::detail::configuration().testParams;
  few.maxSuccess = 3;
  few.disableShrinking = true;
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, few);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();
}

INSTANTIATE_TEST_SUITE_P(Play, EveryGame,
                         testing::Range<std::size_t>(0, shipped_games().all().size()),
                         [](const auto& info) {
                           std::string name = shipped_games().all().at(info.param).name;
                           std::erase(name, '-');
                           return name;
                         });

}  // namespace
}  // namespace arbiter::play
