#include "exports/lateness.hpp"

#include <cmath>
#include <map>
#include <regex>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

namespace arbiter::exports {
namespace {

Lateness late_by(double seconds) { return {seconds > 0, std::llround(seconds)}; }

// "Submitted for grading - 2 days 3 hours late".
std::optional<Lateness> moodle_lateness(const std::string& status) {
  if (status.starts_with("no submission")) return std::nullopt;  // a teammate's mark decides
  static const std::regex late(R"(((\d{1,5} [a-z]+ )+)late\b)");
  static const std::map<std::string_view, double> units = {
      {"yea", 365 * 86400}, {"day", 86400}, {"hou", 3600}, {"min", 60}, {"sec", 1}};
  std::smatch found;
  if (!std::regex_search(status, found, late)) return Lateness{};
  const std::string time = found[1];
  const auto words = split(time, " ");
  double seconds = 0;
  for (std::size_t index = 0; index + 1 < words.size(); index += 2) {
    const auto unit = units.find(words[index + 1].substr(0, 3));
    if (unit != units.end()) seconds += parse_number<int>(words[index]).value_or(0) * unit->second;
  }
  // Beside days, Moodle leaves out the minutes, so "1 day late" is in the second day.
  return Lateness{true, std::llround(seconds) + (std::fmod(seconds, 86400) == 0 ? 1 : 0)};
}

}  // namespace

std::optional<Lateness> lateness_in(const RosterColumns& columns, const SheetRow& row,
                                    v1::GradebookFormat format) {
  static const std::map<std::string, bool> answers = {
      {"yes", true},  {"y", true},   {"true", true}, {"1", true},      {"x", true},
      {"late", true}, {"no", false}, {"n", false},   {"false", false}, {"0", false}};
  const auto wrong = [](const std::string& text, const std::string& wanted) {
    return Error(Error::BadData, quote(text) + " is not " + wanted);
  };
  if (const std::string text = columns.cell(row, {"Days late"}); !text.empty()) {
    const auto days = decimal_in(text);
    if (!days) throw wrong(text, "a number of days late");
    return late_by(*days * 86400);
  }
  if (const std::string text = columns.cell(row, {"Late"}); !text.empty()) {
    const auto answer = answers.find(lower_case(text));
    if (answer == answers.end()) throw wrong(text, "yes or no, as the column Late needs");
    return Lateness{answer->second};
  }
  if (const std::string text = columns.cell(row, {"Lateness (H:M:S)"}); !text.empty()) {
    static const std::regex time(R"((\d{1,6}):(\d\d?):(\d\d?))");
    std::smatch parts;
    if (!std::regex_match(text, parts, time)) throw wrong(text, "hours:minutes:seconds");
    return late_by(std::stod(parts[1]) * 3600 + std::stod(parts[2]) * 60 + std::stod(parts[3]));
  }
  if (format != v1::GRADEBOOK_FORMAT_MOODLE_WORKSHEET) return std::nullopt;
  return moodle_lateness(lower_case(columns.cell(row, {"Status"})));
}

}  // namespace arbiter::exports
