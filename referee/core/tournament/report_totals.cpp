#include "tournament/report_totals.hpp"

namespace arbiter::tournament {

void ReportTotals::add(const v1::MoveRecord& move) {
  // A player could give new names at every move.
  constexpr std::size_t max_names = 16;
  if (!move.has_report()) return;
  const v1::MoveReport& report = move.report();
  if (report.has_depth()) depth_.add(report.depth());
  if (report.has_score()) score_.add(report.score());
  if (report.has_nodes()) {
    const auto nodes = static_cast<double>(report.nodes());
    nodes_.add(nodes);
    speed_.add(nodes, static_cast<double>(move.charged_us()) / 1e6);
  }
  for (const v1::Figure& figure : report.figures()) {
    if (own_.size() < max_names || own_.contains(figure.name())) {
      own_[figure.name()].add(figure.value());
    }
  }
}

void ReportTotals::add(const v1::GameRecord& record, int seat) {
  for (const v1::MoveRecord& move : record.moves()) {
    if (move.seat() == seat) add(move);
  }
}

v1::ReportMeans ReportTotals::means() const {
  v1::ReportMeans means;
  const auto add_mean = [&](const std::string& name, const Sum& sum) {
    if (sum.weight <= 0) return;
    v1::Figure& figure = *means.add_means();
    figure.set_name(name);
    figure.set_value(sum.total / sum.weight);
  };
  add_mean("depth", depth_);
  add_mean("nodes", nodes_);
  add_mean("score", score_);
  if (!own_.contains("nodes_per_second")) add_mean("nodes_per_second", speed_);
  for (const auto& [name, sum] : own_) add_mean(name, sum);
  return means;
}

}  // namespace arbiter::tournament
