#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <arbiter/rules.hpp>
#include <arbiter/v1/match_service.pb.h>

#include "game/new_game.hpp"
#include "games/registry.hpp"
#include "tournament/openings.hpp"
#include "tournament/scheduled_game.hpp"

namespace arbiter::tournament {

inline constexpr int max_games = 5'000'000;  // in a match or a tournament
inline constexpr int max_jobs = 256;

struct Competitor {
  std::string name;
  // Decides its seeds. In a tournament it is the hash of the entry's content, so identical entries
  // play alike whatever their names. In a match it is the player's number.
  std::string version;
  PlayerFacts player{};  // needed only in order to play
  // A pairing's openings and deals follow from the seed and the salts of its two competitors. It
  // is empty in a match, so that two builds can be tried on the same openings.
  std::string salt{};
  // If it has one, this stands for its name in keys and lots, so that showing names changes no
  // game.
  std::string pseudonym{};
  std::optional<v1::TimeControl> clock{};  // in a match at time odds

  [[nodiscard]] const std::string& stable_name() const {
    return pseudonym.empty() ? name : pseudonym;
  }
};

using Field = std::vector<Competitor>;

// The rules that settings name: by `rules_hash` if they have one, and otherwise by name. It loads
// no path, so settings that may hold one must first be pinned.
const Rules& rules_for(const RulesRegistry& registry, const v1::MatchSettings& settings);

// Makes settings name these very rules, and say where another machine finds them.
void pin_rules(v1::MatchSettings& settings, const Rules& rules);

// The settings of a match, checked and completed, and all that follows from them for each game.
class Conditions {
 public:
  // Throws one clear Error for settings that cannot be played.
  // `limits` describes what the players are held to, which is part of each game's key.
  Conditions(const RulesRegistry& registry, const v1::MatchSettings& asked,
             const std::string& limits = {});

  // With the defaults filled in, and without the text of the openings.
  [[nodiscard]] const v1::MatchSettings& settings() const { return settings_; }
  [[nodiscard]] const Rules& rules() const { return *rules_; }
  [[nodiscard]] const OptionMap& options() const { return options_; }
  [[nodiscard]] bool solo() const { return rules_->seats.size() == 1; }
  [[nodiscard]] std::optional<v1::Sprt> sprt() const;
  [[nodiscard]] const std::vector<std::string>& warnings() const { return openings_.warnings(); }

  // Throws Error::Invalid if the player could not begin some of the games.
  void require_suitable(const std::string& name, const PlayerFacts& player) const;

  // A hash of the settings that decide how a game goes.
  [[nodiscard]] const std::string& identity() const { return identity_; }

  // Names the game by all that decides it, so a stored game with this key need not be played again.
  [[nodiscard]] std::string key(const ScheduledGame& scheduled, const Field& field) const;

  [[nodiscard]] v1::GameRecord new_record(const ScheduledGame& scheduled, const Field& field) const;

 private:
  const Rules* rules_;
  OptionMap options_;
  v1::MatchSettings settings_;
  Openings openings_;
  std::string identity_;
};

}  // namespace arbiter::tournament
