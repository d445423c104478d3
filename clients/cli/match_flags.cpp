#include "cli/match_flags.hpp"

#include <cstdint>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "statistics/sprt.hpp"
#include "tournament/conditions.hpp"

namespace arbiter::cli {
namespace {

std::uint64_t parse_seed(const std::string& text) {
  if (const auto seed = parse_number<std::uint64_t>(text)) return *seed;
  throw Error(Error::Invalid, fmt::format("--seed must be a whole number from 0 to {}, not {}",
                                          UINT64_MAX, quote(text)));
}

}  // namespace

int parse_count(const std::string& flag, const std::string& text, int least, int most) {
  const auto count = parse_number<int>(text);
  if (count && *count >= least && *count <= most) return *count;
  throw Error(Error::Invalid, fmt::format("{} must be a whole number from {} to {}, not {}", flag,
                                          least, most, quote(text)));
}

void SprtFlags::add_to(CLI::App& command) {
  command.add_option("--sprt", bounds, "Test whether the first player is ELO0 or ELO1 stronger")
      ->type_name("ELO0,ELO1");
  command.add_option("--model", model, "The test's Elo: normalized (the default) or logistic")
      ->type_name("MODEL");
}

std::optional<v1::Sprt> SprtFlags::sprt(std::optional<v1::Sprt> otherwise) const {
  v1::EloModel chosen = otherwise ? otherwise->model() : v1::ELO_MODEL_NORMALIZED;
  if (model) chosen = statistics::parse_model(*model);
  if (bounds) return statistics::parse_sprt(*bounds, chosen);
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
  command.add_option("--jobs,-j", jobs, "Games at a time [one for each core]")->type_name("J");
  command.add_flag("--reuse", reuse, "Keep a player's process for many games, which is faster");
  test.add_to(command);
}

void MatchFlags::apply_to(v1::MatchSettings& settings) const {
  if (!game.game.empty()) settings.set_game(game.rules().name);
  for (const auto& [key, value] : game.given_options()) {
    (*settings.mutable_options())[printable(key)] = printable(value);
  }
  if (!game.bank.empty() || !game.move_time.empty()) *settings.mutable_clock() = game.clock();
  if (games) settings.set_games(parse_count("--games", *games, 1, tournament::most_games));
  if (openings) tournament::choose_openings(settings, *openings);
  if (seed) settings.set_seed(parse_seed(*seed));
  if (jobs) settings.set_jobs(parse_count("--jobs", *jobs, 1, tournament::most_jobs));
  if (reuse) settings.set_reuse(true);
  const auto sprt = test.sprt(settings.has_sprt() ? std::optional(settings.sprt()) : std::nullopt);
  if (sprt) *settings.mutable_sprt() = *sprt;
}

}  // namespace arbiter::cli
