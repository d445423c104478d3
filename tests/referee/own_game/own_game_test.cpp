// The referee with a registry of the test's own.
#include <sstream>

#include <gmock/gmock.h>

#include "formats/codecs.hpp"
#include "formats/reader.hpp"
#include "referee/fake_players.hpp"
#include "scheduler/match_runner.hpp"

namespace arbiter {
namespace {

// Whoever takes the last of four stones wins.
class Stones final : public State {
 public:
  [[nodiscard]] Mover mover() const override {
    return {left_ == 0 ? Mover::Nobody : Mover::Player, next_};
  }
  [[nodiscard]] std::vector<std::string> legal_moves() const override {
    if (left_ == 1) return {"1"};
    return {"1", "2"};
  }
  Played apply(std::string_view move) override {
    if (std::ranges::count(legal_moves(), move) == 0) throw Error(Error::Invalid, "take 1 or 2");
    left_ -= move == "1" ? 1 : 2;
    next_ = Seat{1 - next_.index};
    return {std::string(move)};
  }
  [[nodiscard]] std::string view(Viewer /*viewer*/) const override { return std::to_string(left_); }
  [[nodiscard]] scene::Scene scene(Viewer /*viewer*/) const override { return {}; }
  [[nodiscard]] Outcome outcome() const override {
    if (left_ > 0) return {{0, 0}};
    return next_.index == 1 ? Outcome{{1, 0}, Seat{0}} : Outcome{{0, 1}, Seat{1}};
  }

 private:
  int left_ = 4;
  Seat next_{};
};

RulesRegistry only_stones() {
  const auto start = [](Options& /*options*/) -> std::unique_ptr<State> {
    return std::make_unique<Stones>();
  };
  return RulesRegistry(
      {Rules{.name = "stones", .title = "Stones", .seats = {"First", "Second"}, .start = start}});
}

Answer takes_one(const Question& /*question*/, Waiter& /*waiter*/) { return {.move = "1"}; }

TEST(OwnGame, AMatchOfItIsPlayedAndItsRecordsAreReadBack) {
  const RulesRegistry registry = only_stones();
  Referee referee(registry, {.database = in_memory, .resolver = {}, .limits = {}});
  const std::vector players{fake_player("a", takes_one), fake_player("b", takes_one)};
  v1::MatchSettings settings;
  settings.set_games(2);
  std::stringstream file;
  MatchRunner(tournament::Match(registry, settings, {players[0]->facts(), players[1]->facts()}),
              players, true,
              [&](const v1::PlayMatchResponse& response) {
                for (const auto& game : response.records()) {
                  file << formats::write_json_line(game) << '\n';
                }
              })
      .play(referee, Priority::OperatorJob, {});

  std::vector<std::string> winners;
  formats::read_games(registry, file, formats::Format::JsonLines, [&](const v1::GameRecord& game) {
    EXPECT_EQ(game.game(), "stones");
    EXPECT_EQ(game.moves_size(), 4);
    EXPECT_EQ(game.result().ending(), v1::ENDING_FINISHED);
    winners.push_back(game.seats(game.result().winner()).name());
  });
  EXPECT_THAT(winners, testing::ElementsAre("b", "a"));
}

TEST(OwnGame, AShippedGameThatTheRegistryLacksIsUnknown) {
  v1::MatchSettings settings;
  settings.set_game("reversi");
  EXPECT_THAT([&] { tournament::Conditions(only_stones(), settings); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("; try stones")));
}

}  // namespace
}  // namespace arbiter
