// The conformance suite and the golden views, on the library of each shipped game.
#include "rules/conformance.hpp"

#include <fstream>
#include <sstream>

#include <gmock/gmock.h>

#include "game/game_type.hpp"
#include "messages/scene_proto.hpp"
#include "rules/rules_libraries.hpp"
#include "sdk/disguises.hpp"
#include "sdk/playing.hpp"

namespace arbiter::conformance {

void PrintTo(const Setting& setting, std::ostream* out) {
  *out << join(split(setting.rules->name, "-"), "_") << (setting.role.empty() ? "" : "_")
       << setting.role;
}

namespace {

const RulesLibraries& libraries() {
  static const RulesLibraries loaded;
  return loaded;
}

std::vector<Setting> settings() {
  std::vector<Setting> all;
  for (const Rules& rules : libraries().shipped()) {
    for (Setting& setting : settings_of(rules)) {
      const auto disguise = testing_games::disguises.find(rules.name);
      if (disguise != testing_games::disguises.end()) setting.disguise = disguise->second;
      all.push_back(setting);
    }
  }
  return all;
}

class Conformance : public testing::TestWithParam<Setting> {
 protected:
  static std::unique_ptr<State> after(const Moves& moves) {
    auto state = start_game(*GetParam().rules, GetParam().options);
    for (const std::string& move : moves) state->apply(move);
    return state;
  }
};

TEST_P(Conformance, TheRulesPassEveryCheck) {
  int checks = 0;
  run(GetParam(), [&](const Verdict& verdict) {
    ++checks;
    EXPECT_EQ(verdict.problem, "") << verdict.check << ", after " << join(verdict.moves, " ");
  });
  EXPECT_EQ(checks, 8);
}

TEST_P(Conformance, AGameWithHiddenMovesHasADisguise) {
  const auto state = after({});
  for (const std::string& move : random_game(GetParam(), 5)) {
    EXPECT_TRUE(!state->apply(move).cover || GetParam().disguise);
    EXPECT_TRUE(state->view(spectator) == state->view(Seat{0}) || GetParam().disguise);
  }
}

// Plugins parse this text, so it must never change. A new game's file is written by the first run.
TEST_P(Conformance, TheViewTextMatchesItsGoldenFile) {
  const Rules& rules = *GetParam().rules;
  const std::string path = GOLDEN_VIEWS "/" + testing::PrintToString(GetParam()) + ".txt";
  std::string text;
  const Moves game = random_game(GetParam(), 6);
  std::vector<Moves> points = beginnings(game, 10);
  points.push_back(game);
  for (const Moves& moves : points) {
    const auto state = after(moves);
    for (const Viewer viewer : all_viewers(rules)) {
      if (viewer && state->view(viewer) == state->view(spectator)) continue;
      const std::string who = viewer ? rules.seats[viewer->index] : "spectator";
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

std::string drawn(const scene::Scene& scene) { return scene_to_proto(scene).DebugString(); }

void expect_the_same_game(const Rules& linked, const Rules& loaded) {
  SCOPED_TRACE(linked.name + " from " + loaded.source.path);
  v1::GameType type = game_type(loaded);
  type.clear_rules_hash();
  type.set_has_analysis(!linked.analyst.empty());
  EXPECT_EQ(type.DebugString(), game_type(linked).DebugString());
  const auto expected = start_game(linked);
  const auto actual = start_game(loaded);
  Random random(7);
  for (int ply = 0; ply < 80 && expected->mover().kind != Mover::Nobody; ++ply) {
    Random twin = random;
    const std::string move = any_move(*expected, random);
    ASSERT_EQ(any_move(*actual, twin), move);
    ASSERT_EQ(twin.key(), random.key());
    EXPECT_EQ(actual->apply(move).cover, expected->apply(move).cover);
    EXPECT_EQ(actual->outcome().scores, expected->outcome().scores);
    if (ply % 7 != 0) continue;
    for (const Viewer viewer : all_viewers(linked)) {
      EXPECT_EQ(actual->view(viewer), expected->view(viewer));
      EXPECT_EQ(drawn(actual->scene(viewer)), drawn(expected->scene(viewer)));
      EXPECT_EQ(drawn(actual->open_scene(viewer)), drawn(expected->open_scene(viewer)));
    }
  }
}

TEST(RulesAbi, NothingOfAGameIsLostInItsLibraryOrInItsHost) {
  for (const Rules& linked : shipped_games().all()) {
    expect_the_same_game(linked, libraries().find(linked.name));
    expect_the_same_game(linked, libraries().open(SHIPPED_RULES "/" + linked.name + ".so"));
  }
}

}  // namespace
}  // namespace arbiter::conformance
