// The API's messages about an arena, made from its rows. None of these functions asks who is
// calling: that is for ArenaAccess, before they are.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "arena/entrants.hpp"
#include "auth/principal.hpp"
#include "tournament/scheduled_game.hpp"

namespace arbiter::arena {

v1::Arena arena_view(const ArenaRow& arena, bool for_staff);

// `entrants` are the arena's, which settle the student's name on the leaderboard.
v1::Account account_view(Database& database, const ArenaRow& arena, const AccountRow& account,
                         const std::vector<Entrant>& entrants);

// The same, for a caller that has not loaded them.
v1::Account account_view(Database& database, const ArenaRow& arena, const AccountRow& account);

// One of the two reports of ratings. It is empty if that is missing or damaged.
v1::StoredRatings load_ratings(Database& database, std::int64_t arena, std::string_view report);

// Without its log. `playing` is the number of the entrant's version that plays.
v1::Version version_view(Database& database, const VersionRow& version, int playing,
                         const v1::StoredRatings& ratings);

tournament::GameResult result_of(const v1::StoredPairing::Game& game);

v1::Pairing pairing_view(const PairingRow& row, std::int64_t entrant, bool solo);

// An arena's class and its ratings, at one moment.
class Standings {
 public:
  Standings(Database& database, const ArenaRow& arena,
            std::shared_ptr<const std::vector<Entrant>> entrants);

  [[nodiscard]] const std::vector<Entrant>& entrants() const { return *entrants_; }

  [[nodiscard]] v1::Leaderboard leaderboard(const Principal& principal) const;

  // The final's result is included for the staff, and for others once it is published.
  [[nodiscard]] v1::Entrant entrant_view(const Entrant& entrant, bool for_staff) const;

 private:
  [[nodiscard]] int rank_of(const std::string& key) const;

  Database& database_;
  const ArenaRow& arena_;
  std::shared_ptr<const std::vector<Entrant>> entrants_;
  v1::StoredRatings ratings_;
  std::vector<double> rated_;  // the ratings of those who play now, the highest first
};

// A whole class asks for the standings every few seconds, and its entrants seldom change between.
// Any thread may use it.
class EntrantCache {
 public:
  std::shared_ptr<const std::vector<Entrant>> get(Database& database, const ArenaRow& arena);

 private:
  struct Kept {
    std::int64_t revision = 0;
    std::shared_ptr<const std::vector<Entrant>> entrants;
  };

  std::mutex mutex_;
  std::map<std::int64_t, Kept> kept_;  // by arena
};

}  // namespace arbiter::arena
