#include "cli/move_reports.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "cli/output.hpp"

namespace arbiter::cli {

std::string figure_text(double value) {
  const bool is_whole = value == std::round(value) || std::abs(value) >= 100;
  return is_whole ? fmt::format("{:.0f}", value + 0.0) : fmt::format("{:.3g}", value);
}

std::string score_text(double score) {
  const double rounded = std::round(score * 100) / 100;
  return (rounded > 0 ? "+" : "") + figure_text(rounded);
}

std::string milliseconds_text(std::int64_t microseconds) {
  return microseconds == 0 ? "" : fmt::format("{:.3f}", static_cast<double>(microseconds) / 1e3);
}

std::vector<std::string> report_headings() {
  return {"Depth", "Nodes", "Score", "Figures", "Line"};
}

std::vector<std::string> report_cells(const v1::MoveReport& report) {
  constexpr int moves_shown = 8;
  std::vector<std::string> figures;
  for (const v1::Figure& figure : report.figures()) {
    figures.push_back(figure.name() + '=' + figure_text(figure.value()));
  }
  std::vector<std::string> line(report.line().begin(), report.line().end());
  if (line.size() > moves_shown) {
    line.resize(moves_shown);
    line.emplace_back("...");
  }
  return {report.has_depth() ? std::to_string(report.depth()) : "",
          report.has_nodes() ? std::to_string(report.nodes()) : "",
          report.has_score() ? score_text(report.score()) : "", printable(join(figures, " ")),
          printable(join(line, " "))};
}

void print_report_means(const v1::MatchReport& report) {
  std::vector<std::string> names;
  for (const v1::ReportMeans& player : report.reported()) {
    for (const v1::Figure& mean : player.means()) {
      if (std::ranges::count(names, mean.name()) == 0) names.push_back(mean.name());
    }
  }
  if (names.empty()) return;
  std::vector<std::vector<std::string>> rows;
  for (int index = 0; index < report.reported_size(); ++index) {
    const auto& means = report.reported(index).means();
    if (means.empty()) continue;
    auto& row = rows.emplace_back(1, report.players(index).name());
    for (const std::string& name : names) {
      const auto mean = std::ranges::find(means, name, &v1::Figure::name);
      row.push_back(mean == means.end() ? "-" : figure_text(mean->value()));
    }
  }
  std::ranges::replace(names, std::string("nodes_per_second"), std::string("nodes/s"));
  names.insert(names.begin(), "Mean a move");
  fmt::print("\n");
  print_table(names, rows);
}

}  // namespace arbiter::cli
