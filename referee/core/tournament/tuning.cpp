#include "tournament/tuning.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "crypto/digest.hpp"
#include "errors/catch_error.hpp"
#include "game/player_spec.hpp"

namespace arbiter::tournament {
namespace {

constexpr int default_tuning_games = 2000;
constexpr int max_history_parts = 60;

// A match's random openings are few enough to be learnt by heart, so these are twice as long,
// unless the game is too short for that.
std::string varied_openings(const Rules& rules, v1::MatchSettings settings) {
  constexpr std::string_view prefix = "random:";
  const std::string& usual = rules.default_openings;
  if (!usual.starts_with(prefix)) return usual.empty() ? "none" : usual;
  const int plies = parse_number<int>(usual.substr(prefix.size())).value_or(0);
  settings.set_openings(fmt::format("{}{}", prefix, 2 * plies));
  settings.clear_openings_text();
  settings.set_seed(0);
  const OptionMap options(settings.options().begin(), settings.options().end());
  return catch_error([&] { Openings(settings, rules, options); }) ? usual : settings.openings();
}

// Random openings differ with each seed, but a list would give the same ones again.
std::string openings_for_test(const Rules& rules, const v1::MatchSettings& settings,
                              const PlayerFacts& player) {
  if (!player.takes_openings) return "none";
  const std::string& name = settings.openings();
  const bool is_reusable =
      !settings.has_openings_text() && (name == "none" || name.starts_with("random:"));
  return is_reusable ? name : varied_openings(rules, settings);
}

v1::MatchSettings match_for_tuning(const Rules& rules, v1::MatchSettings settings,
                                   const std::string& default_openings) {
  if (settings.has_sprt() || settings.reuse()) {
    throw Error(Error::Invalid, "tuning takes no test, and reuses no process");
  }
  const int games = settings.games() == 0 ? default_tuning_games : settings.games();
  if (games < 2 || games > max_games) {
    throw Error(Error::Invalid,
                fmt::format("tuning needs from 2 to {} games, not {}", max_games, games));
  }
  // In a game with one seat, a match counts the games of each player.
  settings.set_games(games / 2 * static_cast<int>(std::min<std::size_t>(rules.seats.size(), 2)));
  if (settings.openings().empty() && !settings.has_openings_text()) {
    settings.set_openings(default_openings);
  }
  return settings;
}

// So that nobody takes a forfeit with tried options for a game of the player itself.
std::vector<v1::MatchSide> tuning_sides(const PlayerFacts& player) {
  std::vector<v1::MatchSide> sides(2);
  const std::string name = player.name.substr(0, player.name.find(':'));
  sides[0].set_name(name + " (tuning 1)");
  sides[1].set_name(name + " (tuning 2)");
  return sides;
}

}  // namespace

Tuning::Tuning(const RulesRegistry& registry, const v1::MatchSettings& settings,
               const std::vector<v1::Parameter>& parameters, const PlayerFacts& player, int lag)
    : test_openings_(openings_for_test(rules_for(registry, settings), settings, player)),
      match_(registry, match_for_tuning(rules_for(registry, settings), settings, test_openings_),
             {player, player}, tuning_sides(player)),
      spsa_(parameters, games_planned() / 2, lag, derive_seed(match_.settings().seed(), "tuning")),
      history_{spsa_.values()} {
  if (settings.games() % 2 == 1) match_.warn("games come in pairs, so there is one fewer");
  if (match_.settings().openings() == "none" && !rules_for(registry, settings).has_chance) {
    match_.warn("with no openings, the values may come to suit only a few games");
  }
}

bool Tuning::can_play(int number) const {
  return number < games_planned() && spsa_.can_play(number / 2);
}

Tuning::PlannedGame Tuning::plan(int number) const {
  PlannedGame game{.record = match_.new_record(number), .options = {}};
  const std::array<OptionMap, 2> sides = spsa_.sides(number / 2);
  for (int seat = 0; seat < game.record.seats_size(); ++seat) {
    const OptionMap& changed =
        game.options.emplace_back(sides.at(match_.scheduled(number).seats.at(seat)));
    PlayerSpec spec = PlayerSpec::parse(game.record.seats(seat).player());
    for (const auto& [key, value] : changed) spec.options[key] = value;
    game.record.mutable_seats(seat)->set_player(to_string(spec));
  }
  return game;
}

void Tuning::add(const v1::GameRecord& record) {
  if (is_forfeit(record)) ++forfeits_;
  waiting_[std::stoi(record.event_key()) - 1] =
      is_decided(record) ? result_of(record) : GameResult{.ending = v1::ENDING_ABORTED};
  while (waiting_.contains(games_counted()) && waiting_.contains(games_counted() + 1)) {
    const int first = games_counted();
    count(half_points(first / 2,
                      {waiting_.extract(first).mapped(), waiting_.extract(first + 1).mapped()}));
  }
}

// A pair with a game that the operator aborted is even.
int Tuning::half_points(int pair, const std::array<GameResult, 2>& games) const {
  if (std::ranges::count(games, v1::ENDING_ABORTED, &GameResult::ending) > 0) return 2;
  if (match_.scheduled(2 * pair).seats[1] == nobody) return 2 * compare_solos(games[0], games[1]);
  int points = 2;
  for (const int game : {0, 1}) {
    if (const auto winner = games.at(game).winner) {
      points += match_.scheduled(2 * pair + game).seats.at(*winner) == 0 ? 1 : -1;
    }
  }
  return points;
}

void Tuning::count(int half_points) {
  results_ += static_cast<char>('0' + half_points);
  spsa_.add(half_points - 2);
  if (parts_played() == std::ssize(history_)) history_.push_back(spsa_.values());
}

int Tuning::parts_played() const {
  const std::int64_t parts = std::min(max_history_parts, games_planned() / 2);
  return static_cast<int>(parts * games_counted() / games_planned());
}

void Tuning::restore(const std::string& results) {
  for (const char digit : results.substr(0, games_planned() / 2)) count(digit - '0');
  resumed_ = games_counted();
}

v1::TuneReport Tuning::report() const {
  v1::TuneReport report;
  *report.mutable_settings() = settings();
  report.mutable_settings()->set_games(games_planned());
  report.set_games(games_counted());
  report.set_games_planned(games_planned());
  report.set_resumed(resumed_);
  report.set_forfeits(forfeits_);
  report.set_test_openings(test_openings_);
  *report.mutable_warnings() = match_.report().warnings();
  for (std::size_t index = 0; index < spsa_.parameters().size(); ++index) {
    v1::TunedParameter& tuned = *report.add_parameters();
    *tuned.mutable_parameter() = spsa_.parameters()[index];
    tuned.set_value(stats::value_text(tuned.parameter(), spsa_.values()[index]));
    for (const std::vector<double>& values : history_) tuned.add_history(values[index]);
  }
  return report;
}

}  // namespace arbiter::tournament
