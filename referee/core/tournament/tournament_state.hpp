#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <arbiter/v1/tournament_service.pb.h>

#include "tournament/baseline_games.hpp"
#include "tournament/conditions.hpp"
#include "tournament/in_order.hpp"
#include "tournament/schedule.hpp"

namespace arbiter::tournament {

inline constexpr int max_entries = 1000;

// Throws Error::Invalid for what is wrong with a tournament, short of its entries' content.
void validate(const v1::TournamentSpec& spec, const Conditions& conditions);

// The state of a tournament, which follows from its spec and its results alone. It plays nothing.
class TournamentState {
 public:
  // Each entry has its version or its problem. Under a test, a wave holds `pairs_per_wave` for each
  // pairing, which changes no result.
  TournamentState(const RulesRegistry& registry, v1::TournamentSpec spec, int pairs_per_wave);

  [[nodiscard]] const v1::TournamentSpec& spec() const { return spec_; }
  [[nodiscard]] const Conditions& conditions() const { return conditions_; }
  // In the order of the entries or, for Swiss and knockout, of the seeding.
  [[nodiscard]] const Field& field() const { return field_; }
  [[nodiscard]] const Scoreboard& scoreboard() const { return scoreboard_; }
  [[nodiscard]] const Schedule& schedule() const { return *schedule_; }
  [[nodiscard]] const BaselineGames& baseline_games() const { return baseline_games_; }
  [[nodiscard]] bool is_baseline(int competitor) const { return is_baseline_[competitor]; }
  // The two in the order in which they are compared: a challenger before a baseline.
  [[nodiscard]] Pairing oriented(int one, int other) const;

  void set_player(int competitor, const PlayerFacts& player) { field_[competitor].player = player; }

  // Call it once every game of the last wave that is still wanted has been recorded. Empty when the
  // tournament is over. After the waves of the standings come those that only the rubric needs.
  std::vector<ScheduledGame> next_wave();

  // Ends the tournament, if all that it lacks is games to settle close grades. Otherwise false.
  bool forgo_extra_games();

  // False once a test has decided its pairing.
  [[nodiscard]] bool wants(const ScheduledGame& scheduled) const;

  void record(const ScheduledGame& scheduled, const GameResult& result);

  // Its state is finished or else running.
  [[nodiscard]] v1::TournamentSummary summary() const;

  // The games that count, in an order that does not depend on when they were played.
  [[nodiscard]] std::vector<std::int64_t> game_ids() const;
  // Those that count only for grades, in the same order.
  [[nodiscard]] std::vector<std::int64_t> extra_game_ids() const;

 private:
  void admit_entries();
  [[nodiscard]] std::uint64_t lot(const std::string& purpose) const;
  [[nodiscard]] std::vector<Pairing> with_seats_drawn(std::vector<Pairing> pairings) const;
  [[nodiscard]] std::unique_ptr<Schedule> make_schedule(int pairs_per_wave) const;
  void record_in_test(const ScheduledGame& scheduled, const GameResult& result);
  void count(const ScheduledGame& scheduled, const GameResult& result);

  v1::TournamentSpec spec_;
  Conditions conditions_;
  Field field_;
  std::vector<bool> is_baseline_;
  std::unique_ptr<Schedule> schedule_;
  Scoreboard scoreboard_{0};
  std::map<Pairing, InOrder<std::pair<ScheduledGame, GameResult>>> tests_;
  std::int64_t games_spared_ = 0;
  std::vector<std::pair<ScheduledGame, std::int64_t>> counted_;
  BaselineGames baseline_games_;
  std::vector<std::pair<ScheduledGame, std::int64_t>> extra_;
  int extra_planned_ = 0;
  bool standings_over_ = false;
  bool over_ = false;
};

}  // namespace arbiter::tournament
