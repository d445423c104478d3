#include "tournament/grades.hpp"

#include <functional>

#include <gmock/gmock.h>

#include "games/shipped.hpp"
#include "tournament/public_results.hpp"
#include "tournament/standings.hpp"

namespace arbiter::tournament {
namespace {

// The first entry is the baseline. The rubric gives 10 points for `percent` against it.
v1::TournamentSpec graded_class(int students, int games, double percent, int extra_games) {
  v1::TournamentSpec spec;
  spec.set_name("class");
  spec.set_format(v1::TOURNAMENT_FORMAT_GAUNTLET);
  spec.mutable_settings()->set_games(games);
  for (int index = 0; index <= students; ++index) {
    v1::Entry& entry = *spec.add_entries();
    entry.set_name(std::to_string(index));
    entry.set_version(entry.name());
    entry.set_player("bot");
    entry.set_baseline(index == 0);
  }
  spec.mutable_rubric()->set_extra_games(extra_games);
  v1::ScoreThreshold& threshold = *spec.mutable_rubric()->add_scores();
  threshold.set_baseline("0");
  threshold.set_percent(percent);
  threshold.set_points(10);
  return spec;
}

// Gives a game's result, for a student and a deal. The winner is 0 for the student.
using StudentResult = std::function<GameResult(int student, int deal)>;

StudentResult wins_if(const std::function<bool(int student, int deal)>& wins) {
  return [wins](int student, int deal) {
    return GameResult{.winner = wins(student, deal) ? 0 : 1,
                      .fingerprint = static_cast<std::uint64_t>(deal)};
  };
}

// False once the tournament is over.
bool play_wave(TournamentState& state, const StudentResult& result_for) {
  const std::vector<ScheduledGame> wave = state.next_wave();
  for (const ScheduledGame& game : wave) {
    const int seat = game.seats[0] == 0 ? 1 : 0;
    GameResult result = result_for(game.seats.at(seat), game.deal);
    result.winner = *result.winner ^ seat;
    if (result.forfeiter) result.forfeiter = seat;
    state.record(game, result);
  }
  return !wave.empty();
}

v1::Tournament graded(const v1::TournamentSpec& spec, const StudentResult& result_for) {
  TournamentState state(shipped_games(), spec, 1);
  while (play_wave(state, result_for)) continue;
  return standings_of(state);
}

v1::Grade grade_in(const v1::Tournament& tournament, int student = 1) {
  for (const v1::Standing& standing : tournament.standings()) {
    if (standing.tally().name() == std::to_string(student)) return standing.grade();
  }
  return {};
}

TEST(Grades, AScoreExactlyAtTheThresholdEarnsThePoints) {
  for (int wins = 2; wins < 100; ++wins) {
    const auto result = wins_if([&](int /*student*/, int deal) { return deal < wins; });
    EXPECT_EQ(grade_in(graded(graded_class(1, 200, wins, 0), result)).points(), 10) << wins;
    EXPECT_EQ(grade_in(graded(graded_class(1, 200, wins + 0.01, 0), result)).points(), 0) << wins;
  }
}

TEST(Grades, ExtraGamesEndOnceAScoreIsClearOrTheBudgetIsSpent) {
  const auto result = wins_if([](int student, int deal) {
    return student == 1 || (student == 2 ? deal % 2 == 0 : deal % 5 != 0);
  });
  const v1::Tournament tournament = graded(graded_class(3, 10, 50, 101), result);
  EXPECT_EQ(grade_in(tournament, 1).scores(0).extra_games(), 0);
  EXPECT_EQ(grade_in(tournament, 2).scores(0).extra_games(), 100);
  EXPECT_EQ(grade_in(tournament, 3).scores(0).extra_games(), 10);
  EXPECT_TRUE(grade_in(tournament, 2).close());
  EXPECT_FALSE(grade_in(tournament, 3).close());
  EXPECT_EQ(tournament.summary().games(), 30);
  EXPECT_EQ(tournament.summary().extra_games(), 110);
}

TEST(Grades, AnOddNumberOfGamesIsMadeUpToWholePairs) {
  const auto sweep = wins_if([](int /*student*/, int /*deal*/) { return true; });
  const v1::Grade grade = grade_in(graded(graded_class(1, 5, 100, 40), sweep));
  EXPECT_EQ(grade.scores(0).games(), 6);
  EXPECT_EQ(grade.points(), 10);
  EXPECT_FALSE(grade.close());
}

TEST(Grades, PlayersWhoRepeatThemselvesDoNotUseUpTheBudget) {
  const auto always_the_same = [](int /*student*/, int /*deal*/) {
    return GameResult{.winner = 0};
  };
  EXPECT_EQ(grade_in(graded(graded_class(1, 10, 90, 1000), always_the_same)).scores(0).games(), 10);
}

TEST(Grades, AFaultInAnExtraGameLosesThatGameAndNothingElse) {
  v1::TournamentSpec spec = graded_class(1, 4, 50, 10);
  spec.mutable_rubric()->set_fault_points(20);
  const v1::Grade grade = grade_in(graded(spec, [](int student, int deal) {
    if (deal == 4) return GameResult{.ending = v1::ENDING_CRASH, .winner = 1, .forfeiter = 0};
    return wins_if([](int /*student*/, int number) { return number > 0; })(student, deal);
  }));
  EXPECT_EQ(grade.lines(0).points(), 20);
  EXPECT_DOUBLE_EQ(grade.scores(0).score(), 10.0 / 14);
}

TEST(Grades, RanksLeaveOutTheBaselinesAndTiesShareTheBetterOne) {
  v1::TournamentSpec spec = graded_class(5, 20, 50, 0);
  v1::RankThreshold& top = *spec.mutable_rubric()->add_ranks();
  top.set_top(30);  // 1.5 students, rounded up
  top.set_in_percent(true);
  top.set_points(5);
  const std::array wins{0, 4, 3, 3, 1, 0};
  const v1::Tournament tournament =
      graded(spec, wins_if([&](int student, int deal) { return deal < wins.at(student); }));
  ASSERT_TRUE(tournament.standings(0).baseline());
  for (int student = 1; student <= 5; ++student) {
    EXPECT_EQ(grade_in(tournament, student).lines(1).points(), student <= 3 ? 5 : 0) << student;
  }
  EXPECT_TRUE(grade_in(tournament, 3).lines(1).close());
}

TEST(Grades, LosingEveryGameEarnsNoRank) {
  v1::TournamentSpec spec = graded_class(3, 4, 50, 0);
  v1::RankThreshold& top = *spec.mutable_rubric()->add_ranks();
  top.set_top(2);
  top.set_points(5);
  const v1::Tournament tournament =
      graded(spec, wins_if([](int student, int /*deal*/) { return student == 1; }));
  for (int student = 1; student <= 3; ++student) {
    EXPECT_EQ(grade_in(tournament, student).lines(1).points(), student == 1 ? 5 : 0) << student;
  }
}

TEST(Grades, OnlyExtraGamesCanBeForgone) {
  const auto even = wins_if([](int /*student*/, int deal) { return deal % 2 == 0; });
  TournamentState state(shipped_games(), graded_class(1, 4, 50, 1000), 1);
  EXPECT_FALSE(state.forgo_extra_games());
  play_wave(state, even);
  play_wave(state, even);
  EXPECT_TRUE(grade_in(standings_of(state)).lines().empty());
  ASSERT_FALSE(state.next_wave().empty());
  ASSERT_TRUE(state.forgo_extra_games());
  v1::Tournament tournament = standings_of(state);
  EXPECT_EQ(grade_in(tournament).scores(0).games(), 14);
  EXPECT_TRUE(grade_in(tournament).close());

  make_public(tournament);
  EXPECT_THAT(tournament.DebugString(), testing::Not(testing::HasSubstr("grade")));
}

}  // namespace
}  // namespace arbiter::tournament
