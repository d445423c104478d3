#include "reports/gradebook.hpp"

#include <algorithm>
#include <regex>
#include <vector>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "tournament/formats.hpp"

namespace arbiter::reports {
namespace {

using CsvRow = std::vector<std::string>;

// Whether a spreadsheet would take the text for a formula, a truth value, a date, a time or a
// number that it writes in another way. A user name, which is letters and then digits, is left
// alone, so that it matches a roster.
bool would_be_changed(const std::string& text) {
  static const std::regex changed = [] {
    const std::string month =
        "(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|"
        "oct(ober)?|nov(ember)?|dec(ember)?)";
    const std::string figures = "[-+/.,:%$() 0-9]";
    return std::regex(
        fmt::format("true|false|{0}*[0-9]{0}*(({1}|am|pm){0}*|e[-+]?[0-9]+)?|"
                    "{1}[-/., ]+[0-9]{0}*",
                    figures, month));
  }();
  constexpr std::size_t max_matched = 64;  // no date or number that people write is longer
  const std::string lower = lower_case(trim(text));
  if (lower.empty()) return false;
  if (lower.find_first_of("=+-@#'") == 0) return true;
  // A short number, such as a student's, is shown as it is written.
  if (lower.find_first_not_of("0123456789") == std::string::npos) {
    return lower[0] == '0' || lower.size() > 11;
  }
  return lower.size() <= max_matched && std::regex_match(lower, changed);
}

std::string number_cell(bool present, double value, int decimals) {
  return present ? fmt::format("{:.{}f}", value, decimals) : "";
}

CsvRow gradebook_row(const v1::Standing& standing, const std::vector<int>& baselines) {
  const v1::Tally& tally = standing.tally();
  CsvRow row = {fmt::to_string(standing.rank()),
                text_cell(tally.name()),
                standing.baseline() ? "baseline" : "played",
                number_cell(standing.has_score(), 100 * standing.score(), 2),
                fmt::to_string(standing.points()),
                number_cell(standing.has_rating(), standing.rating(), 0),
                number_cell(standing.has_rating_low(), standing.rating_low(), 0),
                number_cell(standing.has_rating_high(), standing.rating_high(), 0)};
  for (const int count :
       {standing.best_rank(), standing.worst_rank(), tally.games(), tally.wins(), tally.draws(),
        tally.losses(), tally.timeouts(), tally.crashes(), tally.illegal()}) {
    row.push_back(fmt::to_string(count));
  }
  row.push_back(number_cell(tally.has_mean(), tally.mean(), 3));
  for (const int baseline : baselines) {
    const int games = standing.games_against(baseline);
    row.push_back(number_cell(
        games > 0, 50.0 * standing.half_points_against(baseline) / std::max(games, 1), 2));
  }
  row.emplace_back();  // the problem
  return row;
}

void add_interval(CsvRow& row, const v1::Standing& standing, const std::string& baseline) {
  const auto& scores = standing.baseline_scores();
  const auto against = std::ranges::find(scores, baseline, &v1::BaselineScore::baseline);
  const bool met = against != scores.end();
  row.push_back(number_cell(met, met ? 100 * against->low() : 0, 2));
  row.push_back(number_cell(met, met ? 100 * against->high() : 0, 2));
}

}  // namespace

std::string text_cell(const std::string& text) {
  std::string cell = would_be_changed(text) ? "\"'" : "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

std::string gradebook(const v1::Tournament& tournament) {
  CsvRow headings = {"rank",       "name",        "status",    "score",      "points",  "rating",
                     "rating_low", "rating_high", "best_rank", "worst_rank", "games",   "wins",
                     "draws",      "losses",      "timeouts",  "crashes",    "illegal", "mean"};
  // By name, so that the columns stay put from one run to the next.
  std::vector<int> baselines;
  for (int i = 0; i < tournament.standings_size(); ++i) {
    if (tournament.standings(i).baseline()) baselines.push_back(i);
  }
  const auto name_of = [&](int i) { return tournament.standings(i).tally().name(); };
  std::ranges::sort(baselines, {}, name_of);
  for (const int baseline : baselines) {
    headings.push_back(text_cell("score vs " + name_of(baseline)));
  }
  const std::size_t problem_column = headings.size();
  headings.emplace_back("problem");
  for (const int baseline : baselines) {
    for (const char* end : {" low", " high"}) {
      headings.push_back(text_cell("score vs " + name_of(baseline) + end));
    }
  }

  std::string csv = "\xEF\xBB\xBF";  // without it, Excel garbles accents
  const auto append = [&](const CsvRow& row) { csv += join(row, ",") + "\r\n"; };
  append(headings);
  for (const v1::Standing& standing : tournament.standings()) {
    CsvRow row = gradebook_row(standing, baselines);
    for (const int baseline : baselines) add_interval(row, standing, name_of(baseline));
    append(row);
  }
  for (const v1::Entry& entry : tournament.excluded()) {
    CsvRow row = {"", text_cell(entry.name()), "excluded"};
    row.resize(headings.size());
    row[problem_column] = text_cell(tournament::brief_problem(entry));
    append(row);
  }
  return csv;
}

}  // namespace arbiter::reports
