#include "cli/result_tables.hpp"

#include <cmath>
#include <map>
#include <vector>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "cli/known_rules.hpp"
#include "cli/move_reports.hpp"
#include "cli/output.hpp"
#include "game/time_control.hpp"
#include "reports/wording.hpp"
#include "tournament/formats.hpp"
#include "tournament/grades.hpp"
#include "tournament/scoreboard.hpp"

namespace arbiter::cli {
namespace {

using Cells = std::vector<std::string>;

void append_cells(Cells& row, const Cells& more) {
  row.insert(row.end(), more.begin(), more.end());
}

bool is_solo(const v1::MatchSettings& settings) {
  if (!settings.rules_hash().empty()) return settings.solo();
  return std::ranges::any_of(known_rules().shipped(), [&](const Rules& rules) {
    return rules.name == settings.game() && rules.seats.size() == 1;
  });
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

Cells rating_cells(const v1::Standing& standing) {
  const auto elo = [](bool bounded, double value, const std::string& otherwise) {
    return bounded ? fmt::to_string(std::lround(value)) : otherwise;
  };
  const std::string interval = elo(standing.has_rating_low(), standing.rating_low(), "") + ".." +
                               elo(standing.has_rating_high(), standing.rating_high(), "");
  return {elo(standing.has_rating(), standing.rating(), "-"), interval == ".." ? "-" : interval,
          fmt::format("{}..{}", standing.best_rank(), standing.worst_rank())};
}

// One column for each baseline, in the order of their names.
void print_baseline_scores(const v1::Tournament& tournament) {
  std::map<std::string, std::size_t> columns;
  for (const v1::Standing& standing : tournament.standings()) {
    for (const v1::BaselineScore& score : standing.baseline_scores()) columns[score.baseline()];
  }
  if (columns.empty()) return;
  Cells headings = {"Entry"};
  for (auto& [baseline, column] : columns) {
    column = headings.size();
    headings.push_back("Score vs " + baseline + " (95%)");
  }
  std::vector<Cells> rows;
  for (const v1::Standing& standing : tournament.standings()) {
    if (standing.baseline_scores().empty()) continue;
    Cells& row = rows.emplace_back(headings.size(), "-");
    row.front() = standing.tally().name();
    for (const v1::BaselineScore& score : standing.baseline_scores()) {
      row[columns.at(score.baseline())] = fmt::format(
          "{:.1f}% ({:.0f}..{:.0f})", 100 * score.score(), 100 * score.low(), 100 * score.high());
    }
  }
  fmt::print("\n");
  print_table(headings, rows);
}

void print_grades(const v1::Tournament& tournament) {
  Cells headings;
  std::vector<Cells> rows;
  int close = 0;
  const auto add = [&](const std::string& name, const v1::Grade& grade) {
    headings = {"Entry", fmt::format("Grade (of {})", grade.out_of())};
    Cells& row = rows.emplace_back(Cells{name, fmt::to_string(grade.points())});
    for (const v1::GradedScore& score : grade.scores()) {
      headings.push_back("vs " + score.baseline());
      row.push_back(
          score.games() == 0
              ? "-"
              : fmt::format("{:.1f}% of {}", tournament::shown_percent(score), score.games()));
    }
    Cells close_lines;
    for (const v1::GradeLine& line : grade.lines()) {
      if (line.close()) close_lines.push_back(line.title());
    }
    headings.emplace_back("Close");
    row.push_back(join(close_lines, "; "));
    close += int{grade.close()};
  };
  for (const v1::Standing& standing : tournament.standings()) {
    if (standing.has_grade()) add(standing.tally().name(), standing.grade());
  }
  for (const v1::Entry& entry : tournament.excluded()) {
    if (entry.has_grade()) add(entry.name(), entry.grade());
  }
  if (rows.empty()) return;
  fmt::print("\n");
  print_table(headings, rows);
  if (const int extra = tournament.summary().extra_games(); extra > 0) {
    fmt::print("\nThe grades also rest on {} outside the standings.\n",
               reports::counted(extra, "game"));
  }
  if (close > 0) fmt::print("\nA line is close where its threshold is inside the 95% interval.\n");
}

void print_excluded(const v1::Tournament& tournament) {
  if (!tournament.excluded().empty()) fmt::print("\nCould not play:\n");
  for (const v1::Entry& entry : tournament.excluded()) {
    fmt::print("  {}: {}\n", entry.name(), tournament::brief_problem(entry));
  }
  if (!tournament.roster().unmatched().empty()) fmt::print("\nMatched nobody on the roster:\n");
  for (const std::string& sentence : tournament.roster().unmatched())
    fmt::print("  {}\n", sentence);
}

}  // namespace

void print_match(const v1::MatchReport& report, const std::string& forfeits) {
  const bool solo = is_solo(report.settings());
  const bool compared = report.has_comparison();
  Cells headings = {"Player"};
  if (!report.clocks().empty()) headings.emplace_back("Clock");
  if (compared) append_cells(headings, {"Wins", "Draws", "Losses", "Score"});
  if (solo) append_cells(headings, {"Mean", "+/- (95%)"});
  append_cells(headings, {"Timeouts", "Crashes", "Illegal"});
  std::vector<Cells> rows;
  for (const v1::Tally& tally : report.players()) {
    Cells& row = rows.emplace_back(Cells{tally.name()});
    if (std::ssize(rows) <= report.clocks_size()) {
      row.push_back(describe(report.clocks(static_cast<int>(rows.size()) - 1)));
    }
    if (compared) append_cells(row, result_cells(tally));
    if (solo) append_cells(row, mean_cells(tally));
    append_cells(row, fault_cells(tally));
  }
  fmt::print("{}{} of {}\n\n", forfeits, reports::counted(report.games(), "game"),
             reports::describe_settings(report.settings(), report.clocks().empty()));
  print_table(headings, rows);
  print_report_means(report);
  if (compared) fmt::print("\n{}", reports::describe_comparison(report.comparison()));
}

void print_tournament(const v1::Tournament& tournament) {
  const v1::TournamentSummary& summary = tournament.summary();
  const bool solo = is_solo(tournament.settings());
  Cells headings = {"Rank", "Entry", "Points", "W", "D", "L", "Score"};
  if (solo) append_cells(headings, {"Mean", "+/- (95%)"});
  append_cells(headings, {"Rating", "Rating (95%)", "Rank (95%)", "Faults"});
  std::vector<Cells> rows;
  for (const v1::Standing& standing : tournament.standings()) {
    const v1::Tally& tally = standing.tally();
    Cells& row = rows.emplace_back(Cells{fmt::to_string(standing.rank()), tally.name(),
                                         fmt::format("{:.1f}", standing.points())});
    append_cells(row, result_cells(tally));
    if (solo) append_cells(row, mean_cells(tally));
    append_cells(row, rating_cells(standing));
    row.push_back(reports::describe_faults(tally));
  }
  const bool finished = summary.state() == v1::TOURNAMENT_STATE_FINISHED;
  fmt::print("{}{}: {}, {} of {}\n\n", summary.name(), finished ? "" : " (unfinished)",
             tournament::format_name(summary.format()), reports::counted(summary.games(), "game"),
             reports::describe_settings(tournament.settings()));
  print_table(headings, rows);
  fmt::print("\nBradley-Terry ratings in logistic Elo{}.\n",
             tournament.anchor().empty() ? "" : ", anchored to " + tournament.anchor());
  print_baseline_scores(tournament);
  for (const v1::Comparison& comparison : tournament.comparisons()) {
    fmt::print("\n{}", reports::describe_comparison(comparison));
  }
  print_grades(tournament);
  print_excluded(tournament);
}

void print_plan(const v1::Tournament& tournament) {
  const v1::TournamentSummary& summary = tournament.summary();
  fmt::print("{}: {}, up to {} of {}; {} played so far\n", summary.name(),
             reports::counted(summary.entries(), "entry"),
             reports::counted(summary.games_planned(), "game"),
             reports::describe_settings(tournament.settings()), summary.games());
  print_excluded(tournament);
}

}  // namespace arbiter::cli
