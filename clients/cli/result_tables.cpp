#include "cli/result_tables.hpp"

#include <vector>

#include <fmt/format.h>

#include "cli/output.hpp"
#include "games/registry.hpp"
#include "reports/wording.hpp"
#include "tournament/ledger.hpp"

namespace arbiter::cli {
namespace {

using Cells = std::vector<std::string>;

void append_cells(Cells& row, const Cells& more) {
  row.insert(row.end(), more.begin(), more.end());
}

bool is_solo(const v1::MatchSettings& settings) {
  return find_game(settings.game()).seats.size() == 1;
}

Cells result_cells(const v1::Tally& tally) {
  const auto score = tournament::score_of(tally);
  return {std::to_string(tally.wins()), std::to_string(tally.draws()),
          std::to_string(tally.losses()), score ? fmt::format("{:.1f}%", 100 * *score) : "-"};
}

Cells mean_cells(const v1::Tally& tally) {
  return {tally.has_mean() ? fmt::format("{:.3f}", tally.mean()) : "-",
          tally.has_mean_error() ? fmt::format("{:.3f}", tally.mean_error()) : "-"};
}

Cells fault_cells(const v1::Tally& tally) {
  return {std::to_string(tally.timeouts()), std::to_string(tally.crashes()),
          std::to_string(tally.illegal())};
}

}  // namespace

void print_match(const v1::MatchReport& report, const std::string& forfeits) {
  const bool solo = is_solo(report.settings());
  const bool compared = report.has_comparison();
  Cells headings = {"Player"};
  if (compared) append_cells(headings, {"Wins", "Draws", "Losses", "Score"});
  if (solo) append_cells(headings, {"Mean", "+/- (95%)"});
  append_cells(headings, {"Timeouts", "Crashes", "Illegal"});
  std::vector<Cells> rows;
  for (const v1::Tally& tally : report.players()) {
    Cells& row = rows.emplace_back(Cells{tally.name()});
    if (compared) append_cells(row, result_cells(tally));
    if (solo) append_cells(row, mean_cells(tally));
    append_cells(row, fault_cells(tally));
  }
  fmt::print("{}{} of {}\n\n", forfeits, reports::counted(report.games(), "game"),
             reports::describe_settings(report.settings()));
  print_table(headings, rows);
  if (compared) fmt::print("\n{}", reports::describe_comparison(report.comparison()));
}

}  // namespace arbiter::cli
