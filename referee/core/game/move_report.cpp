#include "game/move_report.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>
#include <vector>

#include <fmt/format.h>

#include <arbiter/text.hpp>

namespace arbiter {
namespace {

constexpr double max_depth = 1e6;
// Sums over a whole match stay finite, and a count of nodes fits its field.
constexpr double max_figure = 1e18;

std::string figure_name(std::string_view given) {
  constexpr std::string_view allowed =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-";
  std::string name(given.substr(0, max_figure_name));
  std::ranges::replace_if(
      name, [&](char c) { return allowed.find(c) == std::string_view::npos; }, '_');
  return name;
}

// A line stops at the first word that no game could have as a move.
template <typename Moves>
void set_line(v1::MoveReport& report, const Moves& moves) {
  report.clear_line();
  std::size_t bytes = 0;
  for (const std::string_view move : moves) {
    bytes += move.size();
    const bool is_move =
        !move.empty() && std::ranges::all_of(move, [](char c) { return c > ' ' && c <= '~'; });
    if (!is_move || report.line_size() == max_report_line_moves || bytes > max_report_line_bytes) {
      return;
    }
    report.add_line(std::string(move));
  }
}

}  // namespace

void set_figure(v1::MoveReport& report, std::string_view name, double value) {
  if (name.empty() || std::isnan(value) || std::abs(value) > max_figure) return;
  if (value == 0) value = 0;  // a negated score of 0 would be shown as -0
  if (name == "depth") {
    if (value >= 0 && value <= max_depth) report.set_depth(static_cast<int>(value));
  } else if (name == "nodes") {
    if (value >= 0) report.set_nodes(static_cast<std::int64_t>(value));
  } else if (name == "score") {
    report.set_score(value);
  } else {
    std::string word = figure_name(name);
    auto& figures = *report.mutable_figures();
    const auto known = std::ranges::find(figures, word, &v1::Figure::name);
    if (known != figures.end()) return known->set_value(value);
    if (figures.size() == max_report_figures) return;
    v1::Figure& added = *figures.Add();
    added.set_name(std::move(word));
    added.set_value(value);
  }
}

bool read_report(std::string_view text, std::optional<v1::MoveReport>& report) {
  const std::vector<std::string_view> words = split(text);
  const auto made = [&]() -> v1::MoveReport& { return report ? *report : report.emplace(); };
  bool is_sound = true;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (*word == "line") {
      set_line(made(), std::span(word + 1, words.end()));
      break;
    }
    const std::size_t sign = word->find('=');
    std::string_view digits = sign == std::string_view::npos ? "" : word->substr(sign + 1);
    if (digits.starts_with('+')) digits.remove_prefix(1);
    const auto value = parse_number<double>(digits);
    if (value) set_figure(made(), word->substr(0, sign), *value);
    is_sound = is_sound && value;
  }
  return is_sound;
}

std::string report_text(const v1::MoveReport& report) {
  std::vector<std::string> words;
  if (report.has_depth()) words.push_back(fmt::format("depth={}", report.depth()));
  if (report.has_nodes()) words.push_back(fmt::format("nodes={}", report.nodes()));
  if (report.has_score()) words.push_back(fmt::format("score={}", report.score()));
  for (const v1::Figure& figure : report.figures()) {
    words.push_back(fmt::format("{}={}", figure.name(), figure.value()));
  }
  if (!report.line().empty()) words.push_back("line " + join(report.line(), " "));
  return join(words, " ");
}

void limit_report(v1::MoveReport& report) {
  v1::MoveReport kept;
  if (report.has_depth()) set_figure(kept, "depth", report.depth());
  if (report.has_nodes()) set_figure(kept, "nodes", static_cast<double>(report.nodes()));
  if (report.has_score()) set_figure(kept, "score", report.score());
  for (const v1::Figure& figure : report.figures()) set_figure(kept, figure.name(), figure.value());
  set_line(kept, report.line());
  report = std::move(kept);
}

void limit_reports(v1::GameRecord& record) {
  std::map<int, std::size_t> bytes;
  for (auto* moves : {record.mutable_moves(), record.mutable_undone()}) {
    for (v1::MoveRecord& move : *moves) {
      if (!move.has_report()) continue;
      limit_report(*move.mutable_report());
      const std::size_t size = move.report().ByteSizeLong();
      if (size == 0 || bytes[move.seat()] + size > max_seat_report_bytes) {
        move.clear_report();
      } else {
        bytes[move.seat()] += size;
      }
    }
  }
}

std::span<const std::string_view> log_of(const v1::MoveRecord& move,
                                         std::span<const std::string_view> seat_log) {
  const int end = std::clamp(move.log_end(), 0, static_cast<int>(seat_log.size()));
  return seat_log.first(end).subspan(std::clamp(move.log_begin(), 0, end));
}

std::vector<std::string_view> log_lines(std::string_view log) {
  std::vector<std::string_view> lines;
  while (!log.empty()) {
    lines.push_back(log.substr(0, log.find('\n')));
    log.remove_prefix(std::min(log.size(), lines.back().size() + 1));
  }
  return lines;
}

void clear_logs(v1::GameRecord& record) {
  for (v1::SeatRecord& seat : *record.mutable_seats()) seat.clear_log();
  for (auto* moves : {record.mutable_moves(), record.mutable_undone()}) {
    for (v1::MoveRecord& move : *moves) {
      move.clear_log_begin();
      move.clear_log_end();
    }
  }
}

}  // namespace arbiter
