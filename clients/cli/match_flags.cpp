#include "cli/match_flags.hpp"

#include <CLI/CLI.hpp>

#include "cli/flag_values.hpp"
#include "cli/known_rules.hpp"
#include "cli/referee_link.hpp"
#include "formats/format.hpp"
#include "notation/positions.hpp"
#include "stats/sprt.hpp"
#include "tournament/conditions.hpp"

namespace arbiter::cli {

void SprtFlags::add_to(CLI::App& command) {
  command.add_option("--sprt", bounds, "Test whether the first player is ELO0 or ELO1 stronger")
      ->type_name("ELO0,ELO1");
  command.add_option("--model", model, "The test's Elo: normalized (the default) or logistic")
      ->type_name("MODEL");
}

std::optional<v1::Sprt> SprtFlags::sprt(std::optional<v1::Sprt> otherwise) const {
  v1::EloModel chosen = otherwise ? otherwise->model() : v1::ELO_MODEL_NORMALIZED;
  if (model) chosen = stats::parse_model(*model);
  if (bounds) return stats::parse_sprt(*bounds, chosen);
  if (otherwise) otherwise->set_model(chosen);
  return otherwise;
}

void MatchFlags::add_to(CLI::App& command, const std::string& games_help) {
  game.add_to(command);
  command.add_option("--games", games, games_help)->type_name("N");
  command
      .add_option("--openings", openings,
                  "A file with one a line, random:PLIES, balanced or none [Reversi: random:4]")
      ->type_name("OPENINGS");
  command.add_option("--seed", seed, "Gives the same games again [unguessable]")->type_name("S");
  command.add_option("--jobs,-j", jobs, "Games at a time [one for each core, if memory allows]")
      ->type_name("J");
  command.add_flag("--reuse", reuse, "Keep a player's process for many games, which is faster");
  test.add_to(command);
}

void MatchFlags::learn_game_from(const RefereeFlags& referee) {
  if (referee.address.empty() || game.game.empty()) return;
  game.learned = &rules_at(RefereeLink(referee).connection(), game.game);
}

void MatchFlags::apply_to(v1::MatchSettings& settings) const {
  if (!game.game.empty()) tournament::pin_rules(settings, game.rules());
  for (const auto& [key, value] : parse_game_options(game.settings)) {
    (*settings.mutable_options())[key] = value;
  }
  if (!game.bank.empty() || !game.move_time.empty()) *settings.mutable_clock() = game.clock();
  if (games) settings.set_games(parse_count("--games", *games, 1, tournament::max_games));
  if (openings) tournament::choose_openings(known_rules(), settings, *openings);
  if (seed) settings.set_seed(parse_seed(*seed));
  if (jobs) settings.set_jobs(parse_count("--jobs", *jobs, 1, tournament::max_jobs));
  if (reuse) settings.set_reuse(true);
  const auto sprt = test.sprt(settings.has_sprt() ? std::optional(settings.sprt()) : std::nullopt);
  if (sprt) *settings.mutable_sprt() = *sprt;
}

void require_room_for_starts(const std::filesystem::path& file, const v1::MatchSettings& settings,
                             const Rules& rules) {
  if (formats::format_of(file) != formats::Format::Transcript) return;
  const OptionMap options(settings.options().begin(), settings.options().end());
  const reversi::Board start = notation::starting_board(options);
  const bool is_set = start != reversi::Board::start(start.mover) ||
                      (settings.has_openings_text() &&
                       tournament::Openings(settings, rules, options).has_set_position());
  if (!is_set) return;
  throw Error(Error::Invalid,
              "a .txt file cannot hold a game from a set position; use .jsonl, .pgn or .ggf");
}

}  // namespace arbiter::cli
