#include "cli/score_graph.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "cli/move_reports.hpp"
#include "game/player_spec.hpp"

namespace arbiter::cli {
namespace {

constexpr int graph_half_height = 6;
constexpr int graph_width = 64;

// A search gives a won game a huge score, so the largest fifth of the values set no scale.
double usual_size(std::vector<double> sizes) {
  if (sizes.empty()) return 0;
  std::ranges::sort(sizes);
  return sizes[(sizes.size() - 1) * 4 / 5];
}

}  // namespace

void print_score_graph(Reviewer& reviewer, const v1::GameRecord& record, int seat,
                       const std::string& role) {
  const std::vector<v1::ReviewGameResponse> turns = reviewer.review(record, seat).turns;
  if (turns.empty()) return;
  double top = 0;
  std::vector<double> own_sizes;
  for (const auto& turn : turns) {
    top = std::max(top, std::abs(turn.scores(0).score()));
    const v1::MoveReport& report = record.moves(turn.move_count()).report();
    if (report.has_score()) own_sizes.push_back(std::abs(report.score()));
  }
  const double own_size = std::ceil(usual_size(own_sizes));
  const bool shares_scale = own_size <= std::max(2 * top, 64.0);
  if (shares_scale) top = std::max(top, own_size);
  // In many games a win is worth one point.
  top = top <= 1 ? 1 : graph_half_height * std::ceil(top / graph_half_height);
  const double own_top = shares_scale ? top : own_size;

  std::vector<std::string> rows(2 * graph_half_height + 1, std::string(graph_width, ' '));
  rows[graph_half_height].assign(graph_width, '-');
  const int moves = std::max(record.moves_size(), graph_width);
  const auto plot = [&](int index, double share, char mark) {
    const long height = std::lround(std::clamp(share, -1.0, 1.0) * graph_half_height);
    char& cell = rows.at(graph_half_height - height).at(index * graph_width / moves);
    cell = cell == ' ' || cell == '-' || cell == mark ? mark : '@';
  };
  for (const auto& turn : turns) {
    plot(turn.move_count(), turn.scores(0).score() / top, '*');
    const v1::MoveReport& report = record.moves(turn.move_count()).report();
    if (report.has_score()) plot(turn.move_count(), report.score() / own_top, 'o');
  }

  const v1::GetAnalystResponse& analyst = reviewer.analyst(record);
  fmt::print("\n{}'s expected lead, in {}: * by {}", role, printable(analyst.unit()),
             printable(PlayerSpec::parse(analyst.player()).name));
  if (!own_sizes.empty()) fmt::print(", o by its own score, @ both");
  if (!shares_scale)
    fmt::print("\nIts own score has another scale, up to {}.", score_text(own_top));
  fmt::print("\n");
  for (int row = 0; row < std::ssize(rows); ++row) {
    const int height = graph_half_height - row;
    const std::string label = height % 3 == 0 ? score_text(top * height / graph_half_height) : "";
    const std::string line = fmt::format("{:>5} |{}", label, rows[row]);
    fmt::print("{}\n", line.substr(0, line.find_last_not_of(' ') + 1));
  }
  std::string axis = " move  1";
  for (int column = 9; column < graph_width; column += 10) {
    axis.resize(7 + column, ' ');
    axis += std::to_string(column * moves / graph_width + 1);
  }
  fmt::print("{}\n", axis);
}

}  // namespace arbiter::cli
