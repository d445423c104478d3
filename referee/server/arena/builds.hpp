#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <stop_token>
#include <string>
#include <vector>

#include "live/referee.hpp"
#include "store/arenas.hpp"
#include "tournament/conditions.hpp"

namespace arbiter::arena {

// The entry that an upload is in a tournament, with its files written to a new `folder`.
v1::Entry write_entry(const v1::ArenaSpec& spec, const v1::Upload& upload,
                      const std::filesystem::path& folder);

// Where the referee builds, made private to its user.
std::filesystem::path private_build_cache(const RefereeSettings& settings);

// Turns an arena's versions and baselines into players, under one edition of its settings. Each
// version is built in a folder of its own, from the files in the database, so a folder that is lost
// costs only time. Any thread may use it.
class Builds {
 public:
  Builds(Referee& referee, const RefereeSettings& settings, ArenaRow arena);

  [[nodiscard]] const ArenaRow& arena() const { return arena_; }

  // Those of the leaderboard's games.
  [[nodiscard]] const tournament::Conditions& conditions() const { return conditions_; }

  struct Built {
    v1::Entry entry;      // with its version, or else its problem
    PlayerHandle player;  // null if it has a problem
    std::string files{};  // which of the upload's count, for its author
  };

  // In the order of the spec. Throws for one that cannot play.
  std::vector<Built> baselines(const std::stop_token& stop);

  // Throws if the trouble is not its author's.
  Built build(const VersionRow& version, const std::stop_token& stop);

  // The same for a version that was accepted, so any problem is thrown.
  PlayerHandle player_of(const VersionRow& version, const std::stop_token& stop);

  // Deletes the builds that no version needs any more, and no game uses.
  void remove_unused();

 private:
  Referee& referee_;
  const RefereeSettings& settings_;
  ArenaRow arena_;
  tournament::Conditions conditions_;

  std::mutex mutex_;
  std::map<std::string, Built> built_;  // by the name of the folder
  std::multiset<std::string> building_;
};

}  // namespace arbiter::arena
