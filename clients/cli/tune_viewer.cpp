#include "cli/tune_viewer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>
#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "cli/output.hpp"
#include "game/player_spec.hpp"
#include "reports/wording.hpp"
#include "stats/spsa.hpp"
#include "text/shell.hpp"

namespace arbiter::cli {
namespace {

// The value through the run, from LOW at the bottom to HIGH at the top.
std::string plot_of(const v1::TunedParameter& tuned) {
  constexpr int height = 9;
  const v1::Parameter& parameter = tuned.parameter();
  std::vector<std::string> rows(height);
  for (int column = 0; column < tuned.history_size(); ++column) {
    const double share =
        (parameter.high() - tuned.history(column)) / (parameter.high() - parameter.low());
    std::string& row = rows.at(std::lround(share * (height - 1)));
    row.resize(column, ' ');
    row += '*';
  }
  const auto text = [&](double value) { return stats::value_text(parameter, value); };
  std::vector<std::string> labels(height);
  labels.front() = text(parameter.high());
  labels.back() = text(parameter.low());
  const std::size_t width = std::max(labels.front().size(), labels.back().size());
  std::string plot =
      fmt::format("{}: {} -> {}\n", parameter.key(), text(parameter.start()), tuned.value());
  for (int row = 0; row < height; ++row) {
    plot += fmt::format("  {:>{}} |{}\n", labels[row], width, rows[row]);
  }
  return plot;
}

// Whether it ended within half a step of a bound that it did not start at.
bool has_run_into_bound(const v1::TunedParameter& tuned) {
  const v1::Parameter& parameter = tuned.parameter();
  const double last = *tuned.history().rbegin();
  return std::ranges::any_of(std::array{parameter.low(), parameter.high()}, [&](double bound) {
    return std::abs(last - bound) < parameter.step() / 2 &&
           std::abs(parameter.start() - bound) >= parameter.step();
  });
}

}  // namespace

void TuneViewer::take(const v1::TunePlayerResponse& response) {
  const v1::TuneReport& report = response.report();
  if (!report_ && report.resumed() > 0) {
    progress_.say(
        fmt::format("Continuing an interrupted run, after {}. --fresh would start again.\n",
                    reports::counted(report.resumed(), "game")));
  }
  for (const std::string& warning : report.warnings()) progress_.warn_once(warning);
  if (!response.records().empty() && !std::exchange(has_shown_forfeit_, true)) {
    progress_.say(reports::describe_forfeit(rules_, response.records(0)) + '\n');
  }
  std::vector<std::string> values;
  for (const v1::TunedParameter& tuned : report.parameters()) {
    values.push_back(tuned.parameter().key() + '=' + tuned.value());
  }
  progress_.show(report.games(), report.games_planned(), "games", join(values, " "));
  report_ = report;
}

void TuneViewer::conclude() {
  if (!report_) return;
  if (report_->forfeits() > 0) {
    *report_->add_warnings() = reports::counted(report_->forfeits(), "game") +
                               " ended in a forfeit, which counts as a loss for those values";
  }
  for (const v1::TunedParameter& tuned : report_->parameters()) {
    if (!has_run_into_bound(tuned)) continue;
    *report_->add_warnings() =
        tuned.parameter().key() + " ended at the edge of its range; its best value may lie beyond";
  }
  for (const std::string& warning : report_->warnings()) progress_.warn_once(warning);
  progress_.clear();
  json_ ? print_object() : print_text();
}

std::string TuneViewer::player_with(bool tuned_values) const {
  PlayerSpec spec = PlayerSpec::parse(player_);
  for (const v1::TunedParameter& tuned : report_->parameters()) {
    const v1::Parameter& parameter = tuned.parameter();
    spec.options[parameter.key()] =
        tuned_values ? tuned.value() : stats::value_text(parameter, parameter.start());
  }
  return to_string(spec);
}

// It has no seed, so its openings are new ones.
std::string TuneViewer::test_command() const {
  std::vector<std::string> words{"arbiter", "match", player_with(true), player_with(false),
                                 "--name1", "tuned", "--name2",         "start",
                                 "--sprt",  "0,10",  "--openings",      report_->test_openings()};
  words.insert(words.end(), match_flags_.begin(), match_flags_.end());
  return shell_command(words);
}

void TuneViewer::print_text() const {
  fmt::print("{} of {}\n\n", reports::counted(report_->games(), "game"),
             reports::describe_settings(report_->settings()));
  for (const v1::TunedParameter& tuned : report_->parameters()) fmt::print("{}\n", plot_of(tuned));
  const bool finished = report_->games() == report_->games_planned();
  fmt::print("{}: {}\n", finished ? "Tuned" : "So far", printable(player_with(true)));
  if (finished) fmt::print("To confirm it, on other openings:\n  {}\n", printable(test_command()));
}

void TuneViewer::print_object() const {
  boost::json::object values;
  boost::json::object histories;
  for (const v1::TunedParameter& tuned : report_->parameters()) {
    const std::string& key = tuned.parameter().key();
    const double value = parse_number<double>(tuned.value()).value_or(0);
    values[key] = tuned.parameter().integer() ? boost::json::value(std::llround(value)) : value;
    histories[key] = boost::json::array(tuned.history().begin(), tuned.history().end());
  }
  print_json(
      {{"parameters", values},
       {"player", player_with(true)},
       {"command", test_command()},
       {"history", histories},
       {"seed", report_->settings().seed()},
       {"finished", report_->games() == report_->games_planned()},
       {"games", report_->games()},
       {"resumed", report_->resumed()},
       {"forfeits", report_->forfeits()},
       {"warnings", boost::json::array(report_->warnings().begin(), report_->warnings().end())}});
}

}  // namespace arbiter::cli
