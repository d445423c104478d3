#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <arbiter/v1/match_service.pb.h>

#include "tournament/conditions.hpp"
#include "tournament/in_order.hpp"
#include "tournament/report_totals.hpp"
#include "tournament/scoreboard.hpp"

namespace arbiter::tournament {

// The schedule and the score of a match: two players, or one alone.
class Match {
 public:
  // Throws Error::Invalid if these players cannot play under these settings. `sides` is empty, or
  // has an element for each player.
  Match(const RulesRegistry& registry, const v1::MatchSettings& settings,
        const std::vector<PlayerFacts>& players, const std::vector<v1::MatchSide>& sides = {});

  [[nodiscard]] int games_planned() const;

  // Any thread may call it, at any time. The record's event_key is the game's number, from 1.
  [[nodiscard]] v1::GameRecord new_record(int number) const;

  // The number of the game of this match that a stored record is, if it is one.
  [[nodiscard]] std::optional<int> number_of(const v1::GameRecord& record) const;
  [[nodiscard]] const std::string& name_of(int player) const { return field_.at(player).name; }

  // Takes the games in any order, and counts them in the order of their numbers. `counted` is given
  // each game, with its number, once it has been counted.
  void add(v1::GameRecord record, const std::function<void(int, v1::GameRecord)>& counted);

  // The test needs no more games.
  [[nodiscard]] bool settled() const { return order_.settled(); }

  [[nodiscard]] ScheduledGame scheduled(int number) const;
  [[nodiscard]] v1::MatchReport report() const;
  [[nodiscard]] const v1::MatchSettings& settings() const { return conditions_.settings(); }

  void warn(const std::string& warning) { warnings_.push_back(warning); }

 private:
  bool count(int number, const v1::GameRecord& record);

  std::vector<std::string> warnings_;
  Field field_;
  Conditions conditions_;
  std::optional<std::array<int, 2>> fixed_seats_;
  Scoreboard scoreboard_;
  std::array<ReportTotals, 2> reported_;
  int aborted_ = 0;
  InOrder<v1::GameRecord> order_;
};

}  // namespace arbiter::tournament
