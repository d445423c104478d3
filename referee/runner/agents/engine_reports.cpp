#include "agents/engine_reports.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include <arbiter/reversi/square.hpp>
#include <arbiter/text.hpp>

#include "agents/engine_replies.hpp"
#include "agents/program_lines.hpp"
#include "game/move_report.hpp"

namespace arbiter {
namespace {

using Words = std::span<const std::string_view>;

// A depth may be followed by how selective the search was, as in "21@73%".
void set_spelled_figure(v1::MoveReport& report, std::string_view name, std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  if (const auto value = parse_number<double>(word.substr(0, word.find_first_of("@/")))) {
    set_figure(report, name, *value);
  }
}

// From "F5-D6-PA", "f5d6" or "F5 D6", up to the first word that holds no moves.
void set_spelled_line(v1::MoveReport& report, Words words) {
  report.clear_line();
  for (const std::string_view word : words) {
    const std::string moves = lower_case(join(split(word, "-"), ""));
    for (std::string_view rest = moves; !rest.empty();) {
      const bool is_pass = rest.starts_with("pa");
      const std::string_view move = rest.substr(0, rest.starts_with("pass") ? 4 : 2);
      if (!is_pass && !reversi::Square::parse(move)) return;
      if (report.line_size() == max_report_line_moves) return;
      report.add_line(is_pass ? "pass" : std::string(move));
      rest.remove_prefix(move.size());
    }
  }
}

// A comma between digits groups them, and any other separates words.
void read_labelled_figures(std::string_view line, v1::MoveReport& report) {
  const auto is_digit = [&](std::size_t at) {
    return at < line.size() && line[at] >= '0' && line[at] <= '9';
  };
  std::string text;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] != ',' || !is_digit(at - 1) || !is_digit(at + 1)) text += line[at];
  }
  text = lower_case(text);
  const std::vector<std::string_view> words = split(text, " \t\r=:,;()");
  for (std::size_t at = 0; at + 1 < words.size(); ++at) {
    const std::string_view label = words[at] == "eval" ? "score" : words[at];
    if (label == "depth" || label == "nodes" || label == "score") {
      set_spelled_figure(report, label, words[at + 1]);
    } else if (label == "pv") {
      set_spelled_line(report, Words(words).subspan(at + 1));
    }
  }
}

std::optional<v1::MoveReport> unless_empty(v1::MoveReport report) {
  if (report.ByteSizeLong() == 0) return std::nullopt;
  return report;
}

}  // namespace

std::optional<v1::MoveReport> report_in_remarks(std::string_view lines) {
  std::optional<v1::MoveReport> report(std::in_place);
  for (const std::string_view text : split(lines, "\n")) {
    const ProgramLine line = ProgramLine::parse(text);
    if (line.kind == ProgramLine::Report) {
      read_report(line.text, report);
    } else {
      read_labelled_figures(text, *report);
    }
  }
  return unless_empty(std::move(*report));
}

void NBoardReport::take_line(std::string_view line) {
  if (parse_nboard_move(line)) {
    // Some leave out a value and keep its slash, as in "F5//0.2".
    const std::string_view rest = trim(line.substr(3));
    const std::size_t end = rest.find_first_of("/ \t");
    if (end == std::string_view::npos) return;
    const std::string_view after = trim(rest.substr(end + 1));
    return set_spelled_figure(totals_, "score", after.substr(0, after.find_first_of("/ \t")));
  }
  // An engine may print a great many other lines.
  if (!line.starts_with("nodestats") && !line.starts_with("search") && !line.starts_with("book"))
    return;
  const std::vector<std::string_view> words = split(line);
  if (words.size() >= 2 && words[0] == "nodestats") set_spelled_figure(totals_, "nodes", words[1]);
  if (words.size() < 5 || (words[0] != "search" && words[0] != "book")) return;
  Search search;
  set_spelled_line(search.report, Words(words).subspan(1, 1));
  if (search.report.line().empty()) return;
  set_spelled_figure(search.report, "score", words[2]);
  set_spelled_figure(search.report, "depth", words[4]);
  // A percentage alone is how sure a search to the end of the game is.
  search.to_the_end = !search.report.has_depth() && words[4].find('%') != std::string_view::npos;
  const std::string first = search.report.line(0);
  searches_[first] = std::move(search);
}

std::optional<v1::MoveReport> NBoardReport::for_move(const std::string& move,
                                                     std::string_view view) const {
  v1::MoveReport report;
  if (const auto found = searches_.find(move); found != searches_.end()) {
    report = found->second.report;
    if (found->second.to_the_end) report.set_depth(static_cast<int>(std::ranges::count(view, '-')));
  }
  report.MergeFrom(totals_);
  return unless_empty(std::move(report));
}

}  // namespace arbiter
