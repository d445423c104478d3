#include "reports/gradebook.hpp"

#include <algorithm>
#include <map>
#include <regex>
#include <vector>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "reports/import_file.hpp"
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

// Adds the columns that a rubric and a roster bring. With a roster there is a row for each student,
// in the roster's order, and for nobody else.
class GradebookRows {
 public:
  GradebookRows(const v1::Tournament& tournament, CsvRow headings)
      : has_roster_(tournament.has_roster()) {
    const v1::Grade* any = nullptr;
    for (const v1::Standing& standing : tournament.standings()) {
      if (standing.has_grade()) any = &standing.grade();
    }
    for (const v1::Entry& entry : tournament.excluded()) {
      if (entry.has_grade()) any = &entry.grade();
    }
    if (any != nullptr) {
      headings.insert(headings.end(), {"grade", "out_of", "close"});
      for (const auto& line : any->lines()) headings.push_back(text_cell(line.title()));
      for (const auto& score : any->scores()) {
        headings.push_back(text_cell("graded score vs " + score.baseline()));
        headings.push_back(text_cell("graded games vs " + score.baseline()));
      }
    }
    width_ = headings.size();
    if (has_roster_) {
      headings.insert(headings.begin(), "id");
      headings.insert(headings.end(), {"pseudonym", "late", "days_late"});
    }
    rows_.emplace(-1, std::move(headings));
  }

  void add(CsvRow row, const v1::Authors& authors, const v1::Grade& grade) {
    if (!grade.lines().empty()) {
      row.insert(row.end(), {fmt::to_string(grade.points()), fmt::to_string(grade.out_of()),
                             grade.close() ? "yes" : ""});
      for (const auto& line : grade.lines()) row.push_back(fmt::to_string(line.points()));
      for (const auto& score : grade.scores()) {
        row.push_back(score.games() == 0 ? "" : fmt::format("{:.2f}", 100 * score.score()));
        row.push_back(fmt::to_string(score.games()));
      }
    }
    row.resize(width_);
    if (!has_roster_) {
      rows_.emplace(0, std::move(row));
      return;
    }
    row.insert(row.end(),
               {text_cell(authors.pseudonym()), authors.late() ? "yes" : "",
                number_cell(authors.late_seconds() > 0, authors.late_seconds() / 86400.0, 2)});
    for (const v1::Student& student : authors.students()) {
      CsvRow& own = rows_.emplace(student.row(), row)->second;
      own[1] = text_cell(student.name());
      own.insert(own.begin(), id_cell(student.id()));
    }
  }

  [[nodiscard]] std::string csv() const {
    std::string text = "\xEF\xBB\xBF";  // without it, Excel garbles accents
    for (const auto& [place, row] : rows_) text += join(row, ",") + "\r\n";
    return text;
  }

 private:
  bool has_roster_;
  std::size_t width_ = 0;
  std::multimap<int, CsvRow> rows_;
};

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

  GradebookRows rows(tournament, headings);
  for (const v1::Standing& standing : tournament.standings()) {
    CsvRow row = gradebook_row(standing, baselines);
    for (const int baseline : baselines) add_interval(row, standing, name_of(baseline));
    rows.add(row, standing.authors(), standing.grade());
  }
  for (const v1::Entry& entry : tournament.excluded()) {
    CsvRow row = {"", text_cell(entry.name()), entry.authors().missing() ? "missing" : "excluded"};
    row.resize(headings.size());
    row[problem_column] = text_cell(tournament::brief_problem(entry));
    rows.add(row, entry.authors(), entry.grade());
  }
  return rows.csv();
}

}  // namespace arbiter::reports
