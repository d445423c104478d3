// The runner of many games, under both of its policies.
#include <atomic>
#include <latch>

#include <gmock/gmock.h>

#include "errors/catch_error.hpp"
#include "games/shipped.hpp"
#include "live/game_manager.hpp"
#include "referee/fake_players.hpp"
#include "scheduler/match_runner.hpp"
#include "scheduler/tournament_runner.hpp"
#include "stats/sprt.hpp"

namespace arbiter::tournament {
namespace {

v1::MatchSettings settings_of(int games, int jobs) {
  v1::MatchSettings settings;
  settings.set_game("reversi");
  settings.set_games(games);
  settings.set_jobs(jobs);
  settings.set_seed(1);
  return settings;
}

Answer crashes(const Question& /*question*/, Waiter& /*waiter*/) {
  return {.fault = Fault{v1::ENDING_CRASH, "crashed"}};
}

class JobRunnerTest : public testing::Test {
 protected:
  // Returns the last report.
  v1::MatchReport play_match(const v1::MatchSettings& settings, const Behaviour& first) {
    const std::vector players{fake_player("a", first), fake_player("b")};
    v1::MatchReport report;
    MatchRunner(Match(shipped_games(), settings, {players[0]->facts(), players[1]->facts()}),
                players, true,
                [&](const v1::PlayMatchResponse& response) {
                  report = response.report();
                  for (const v1::GameRecord& record : response.records()) {
                    EXPECT_EQ(stored(record.id()).status(), v1::STATUS_OVER);
                  }
                })
        .play(referee, Priority::OperatorJob, stop.get_token());
    return report;
  }

  v1::GameRecord stored(std::int64_t id) {
    return referee.store().read([&](Database& database) { return load_game(database, id); });
  }

  std::vector<v1::Ending> stored_endings() {
    std::vector<v1::Ending> endings;
    referee.store().read([&](Database& database) {
      visit_games(database, {}, [&](const v1::GameRecord& record) {
        endings.push_back(record.result().ending());
        return true;
      });
    });
    return endings;
  }

  // The id of a game that is under way.
  std::int64_t running_game() {
    std::vector<v1::GameSummary> games;
    wait_until([&] { return !(games = referee.games().summaries()).empty(); });
    return games.front().id();
  }

  void abort(std::int64_t id) {
    referee.games().access_and_wait(id, "", [](const auto& access) { access.game.abort({}); });
  }

  Referee referee{shipped_games(), {.database = in_memory, .resolver = {}, .limits = {}}};
  std::stop_source stop;
};

TEST_F(JobRunnerTest, EachGameIsStoredBeforeItIsReported) {
  EXPECT_EQ(play_match(settings_of(6, 3), plays_at_random).games(), 6);
  EXPECT_EQ(stored_endings(), std::vector(6, v1::ENDING_FINISHED));
}

TEST_F(JobRunnerTest, AVoidGameIsPlayedAgainAndCostsNobody) {
  int failures = 2;
  const auto report = play_match(settings_of(1, 1), [&](const Question& question, Waiter& waiter) {
    if (failures-- > 0) throw Error(Error::Failed, "no host");
    return plays_at_random(question, waiter);
  });
  EXPECT_EQ(report.games(), 1);
  EXPECT_THAT(stored_endings(),
              testing::ElementsAre(v1::ENDING_VOID, v1::ENDING_VOID, v1::ENDING_FINISHED));
}

TEST_F(JobRunnerTest, AGameThatIsVoidThreeTimesEndsTheJobWithTheCause) {
  const auto fails = [](const Question&, Waiter&) -> Answer {
    throw Error(Error::Failed, "no host");
  };
  const auto failure = catch_error([&] { play_match(settings_of(4, 1), fails); });
  EXPECT_THAT(failure.value().what(), testing::HasSubstr("no host"));
  EXPECT_EQ(stored_endings(), std::vector(3, v1::ENDING_VOID));
}

TEST_F(JobRunnerTest, AStopDropsTheGamesUnderWayWithoutATrace) {
  const auto stops = [&](const Question& question, Waiter& waiter) {
    stop.request_stop();
    return thinks_for_ever(question, waiter);
  };
  EXPECT_EQ(catch_error([&] { play_match(settings_of(4, 2), stops); }).value().kind(),
            Error::Cancelled);
  EXPECT_THAT(stored_endings(), testing::IsEmpty());
}

TEST_F(JobRunnerTest, AGameCanBeSeenAndAbortedWhileItIsPlayed) {
  const std::jthread watcher([&] {
    const std::int64_t id = running_game();
    referee.games().access_and_wait(id, "", [](const GameAccess& access) {
      EXPECT_EQ(access.view(false).status(), v1::STATUS_PLAYING);
    });
    abort(id);
  });
  EXPECT_EQ(play_match(settings_of(1, 1), thinks_for_ever).games_planned(), 0);
}

TEST_F(JobRunnerTest, TheOperatorMayAskForMoreJobsThanThereAreCores) {
  const int jobs = std::min(referee.cores().cores() + 2, max_jobs);
  std::latch all_begun(jobs);
  const auto report = play_match(settings_of(jobs, jobs), [&](const auto& question, auto& waiter) {
    all_begun.arrive_and_wait();
    return crashes(question, waiter);
  });
  EXPECT_EQ(report.games(), jobs);
}

TEST_F(JobRunnerTest, AnOversizedJobDoesNotStarveTheOperatorsOtherJobs) {
  const int jobs = std::min(referee.cores().cores() + 1, max_jobs);
  std::atomic<int> begun = 0;
  const std::jthread other_job([&] {
    wait_until([&] { return begun == jobs; });
    EXPECT_TRUE(CoreBudget::Claim(referee.cores(), Priority::OperatorJob).wait_for_core({}));
    stop.request_stop();
  });
  const auto hangs = [&](const Question& question, Waiter& waiter) {
    ++begun;
    return thinks_for_ever(question, waiter);
  };
  EXPECT_THROW(play_match(settings_of(jobs, jobs), hangs), Error);
}

TEST_F(JobRunnerTest, AJobWaitsWhileAnotherHasAllTheCores) {
  std::deque<CoreBudget::Claim> other_job;
  for (int core = 0; core < referee.cores().cores(); ++core) {
    other_job.emplace_back(referee.cores(), Priority::OperatorJob).take_now();
  }
  const std::jthread other([&] {
    wait_until([&] { return referee.cores().waiting() == 1; });
    EXPECT_THAT(referee.games().summaries(), testing::IsEmpty());
    other_job.pop_back();
  });
  EXPECT_EQ(play_match(settings_of(2, 1), plays_at_random).games(), 2);
}

class TournamentRunnerTest : public JobRunnerTest {
 protected:
  // Three entries, of which the first behaves as given.
  TournamentRunner& runner(const v1::MatchSettings& settings, const Behaviour& first,
                           Results known = {}) {
    v1::TournamentSpec spec;
    spec.set_name("cup");
    *spec.mutable_settings() = settings;
    Players players;
    for (const std::string name : {"a", "b", "c"}) {
      v1::Entry& entry = *spec.add_entries();
      entry.set_name(name);
      entry.set_player(name);
      entry.set_version(name);
      players[name] = fake_player(name, name == "a" ? first : plays_at_random);
    }
    runners.emplace_back(TournamentState(shipped_games(), spec, 3), std::move(known))
        .set_players(players);
    return runners.back();
  }

  static v1::TournamentSummary summary(const TournamentRunner& runner) {
    return runner.read(std::mem_fn(&TournamentState::summary));
  }

  std::deque<TournamentRunner> runners;
};

TEST_F(TournamentRunnerTest, ARerunPlaysOnlyTheGamesThatAreNotKnown) {
  Results known;
  const auto keep = [&](const v1::GameRecord& record) {
    known[record.event_key()] = result_of(record);
  };
  EXPECT_EQ(runner(settings_of(2, 2), plays_at_random).play(referee, {.on_game = keep}), 6);
  known.erase(known.begin());
  TournamentRunner& again = runner(settings_of(2, 2), plays_at_random, known);
  EXPECT_EQ(again.play(referee, {}), 1);
  EXPECT_EQ(summary(again).games(), 6);
  EXPECT_EQ(summary(again).state(), v1::TOURNAMENT_STATE_FINISHED);
}

TEST_F(TournamentRunnerTest, AShardPlaysItsShareAndLeavesTheRestPending) {
  TournamentRunner& shard = runner(settings_of(2, 2), plays_at_random);
  std::vector<PendingGame> share = shard.pending_games();
  share.resize(2);
  EXPECT_EQ(shard.play(referee, {.only = share}), 2);
  EXPECT_EQ(shard.pending_games().size(), 4U);
}

TEST_F(TournamentRunnerTest, AnAbortedGameIsPlayedAgain) {
  std::atomic<int> turns = 0;
  const auto hangs_once = [&](const Question& question, Waiter& waiter) {
    return turns++ == 0 ? thinks_for_ever(question, waiter) : plays_at_random(question, waiter);
  };
  const std::jthread watcher([&] {
    wait_until([&] { return turns > 0; });
    abort(running_game());
  });
  EXPECT_EQ(runner(settings_of(2, 1), hangs_once).play(referee, {}), 6);
  EXPECT_THAT(stored_endings(), testing::Contains(v1::ENDING_ABORTED).Times(1));
}

TEST_F(TournamentRunnerTest, ATestCountsTheSameGamesWithAnyNumberOfJobs) {
  const auto games_counted = [&](int jobs) {
    v1::MatchSettings settings = settings_of(40, jobs);
    *settings.mutable_sprt() = stats::parse_sprt("0,200", v1::ELO_MODEL_NORMALIZED);
    TournamentRunner& tested = runner(settings, crashes);
    tested.play(referee, {});
    return summary(tested).games();
  };
  const int alone = games_counted(1);
  EXPECT_LT(alone, 120);
  EXPECT_EQ(games_counted(5), alone);
}

}  // namespace
}  // namespace arbiter::tournament
