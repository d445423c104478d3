#include "game/adaptive_level.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "game/status.hpp"

namespace arbiter {
namespace {

using Verdicts = google::protobuf::RepeatedField<int>;

constexpr int window = 10;
constexpr int fewest_games = 5;
constexpr int changes_kept = 500;

void push(Verdicts& verdicts, v1::Verdict verdict) {
  verdicts.Add(verdict);
  if (verdicts.size() > window) verdicts.erase(verdicts.begin());
}

// In half points, so that exactly 60% or 40% is exact.
int halves(const Verdicts& verdicts) {
  return static_cast<int>(2 * std::ranges::count(verdicts, v1::VERDICT_WIN) +
                          std::ranges::count(verdicts, v1::VERDICT_DRAW));
}

std::string score_text(const Verdicts& verdicts) {
  return fmt::format("{} of {}", halves(verdicts) / 2.0, verdicts.size());
}

// How many levels these results move a person.
int step(const Verdicts& counted) {
  const int full = 2 * counted.size();
  if (counted.size() < fewest_games) return 0;
  if (counted.size() == fewest_games && halves(counted) == full) return 2;
  if (100 * halves(counted) > 60 * full) return 1;
  return 100 * halves(counted) < 40 * full ? -1 : 0;
}

// Returns a sentence on what became of the level.
std::string adapt(v1::Profile& profile, const v1::GameRecord& game, v1::Verdict verdict,
                  int levels) {
  if (game.level() == 0) return "A game against a chosen opponent does not move the level.";
  if (game.assisted()) {
    return "A game with a hint, an undo, a chosen position or other rules does not move the level.";
  }
  if (game.level() != profile.level()) {
    return fmt::format("That game was at level {}, so it does not move the level.", game.level());
  }

  push(*profile.mutable_counted(), verdict);
  const int change = step(profile.counted());
  const int level = std::clamp(profile.level() + change, 1, levels);
  if (level == profile.level()) return {};
  const std::string score =
      fmt::format("you scored {} at level {}", score_text(profile.counted()), profile.level());
  set_level(profile, level, game.ended_ms());
  return change > 0 ? fmt::format("Up to level {}: {}, which is over 60%.", level, score)
                    : fmt::format("Down to level {}: {}, which is under 40%.", level, score);
}

}  // namespace

v1::Profile new_profile(const std::string& name, const std::string& game) {
  v1::Profile profile;
  profile.set_name(name);
  profile.set_game(game);
  profile.set_level(1);
  return profile;
}

void set_level(v1::Profile& profile, int level, std::int64_t time_ms) {
  profile.set_level(level);
  profile.clear_counted();
  profile.clear_last_effect();
  v1::LevelChange& change = *profile.add_changes();
  change.set_level(level);
  change.set_games(profile.wins() + profile.draws() + profile.losses());
  change.set_time_ms(time_ms);
  if (profile.changes_size() > changes_kept) profile.mutable_changes()->DeleteSubrange(0, 1);
}

bool counts_for_players(const v1::GameRecord& game) {
  const auto position = game.options().find("position");
  const bool set_up = (position != game.options().end() && !position->second.empty()) ||
                      (!game.moves().empty() && game.moves(0).source() == v1::MOVE_SOURCE_OPENING);
  return is_decided(game) && !(game.casual() && set_up);
}

v1::Verdict verdict_for(const v1::Result& result, int seat) {
  if (result.has_winner()) return result.winner() == seat ? v1::VERDICT_WIN : v1::VERDICT_LOSS;
  if (result.has_loser()) return result.loser() == seat ? v1::VERDICT_LOSS : v1::VERDICT_DRAW;
  const bool lost_alone = result.scores_size() == 1 && result.scores(0) < 0;
  return lost_alone ? v1::VERDICT_LOSS : v1::VERDICT_DRAW;
}

void add_game(v1::Profile& profile, const v1::GameRecord& game, int seat, int levels) {
  const v1::Verdict verdict = verdict_for(game.result(), seat);
  if (verdict == v1::VERDICT_WIN) profile.set_wins(profile.wins() + 1);
  if (verdict == v1::VERDICT_DRAW) profile.set_draws(profile.draws() + 1);
  if (verdict == v1::VERDICT_LOSS) profile.set_losses(profile.losses() + 1);
  push(*profile.mutable_recent(), verdict);
  profile.set_last_game_id(game.id());
  if (levels > 0) profile.set_last_effect(adapt(profile, game, verdict, levels));
}

std::string outlook(const v1::Profile& profile, int levels) {
  if (levels == 0) return {};
  Verdicts imagined = profile.counted();
  push(imagined, v1::VERDICT_WIN);
  const std::string so_far = profile.counted().empty() ? ""
                                                       : fmt::format("You have {} at this level. ",
                                                                     score_text(profile.counted()));
  if (step(imagined) < 0 && profile.level() > 1) {
    return fmt::format("{}After the next game you go down to level {}, even if you win it.", so_far,
                       profile.level() - 1);
  }
  if (profile.level() >= levels) return "You are at the top level.";
  int wins = 1;
  for (; step(imagined) <= 0; ++wins) push(imagined, v1::VERDICT_WIN);
  return fmt::format("{}Moving up takes over 60% in at least five games: {} would do it.", so_far,
                     wins == 1 ? "one more win" : fmt::format("{} wins in a row", wins));
}

}  // namespace arbiter
