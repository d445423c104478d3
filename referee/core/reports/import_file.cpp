#include "reports/import_file.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <vector>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "reports/gradebook.hpp"
#include "tournament/formats.hpp"

namespace arbiter::reports {
namespace {

constexpr std::string_view note_mark = "[Arbiter: ";

struct Mark {
  std::optional<double> points{};
  double out_of = 100;
  std::vector<std::string> notes{};
};

std::string points_text(double points) { return fmt::to_string(std::round(100 * points) / 100); }

template <typename Graded>
Mark mark_of(const Graded& graded) {
  Mark mark;
  if (graded.has_grade()) mark = {graded.grade().points(), graded.grade().out_of()};
  if (graded.authors().late()) mark.notes.emplace_back("late");
  return mark;
}

// Moodle shows its notes to the student, as HTML, and an import replaces what it had. So the
// instructor's own words are kept, in front of ours, which are in brackets.
std::string moodle_note(std::string earlier, std::string note) {
  if (const auto start = earlier.find(note_mark); start != std::string::npos) {
    const auto end = earlier.find(']', start);
    if (end != std::string::npos) earlier.erase(start, end + 1 - start);
  }
  earlier = trim(earlier);
  if (note.empty()) return earlier;
  boost::replace_all(note, "&", "&amp;");
  boost::replace_all(note, "<", "&lt;");
  boost::replace_all(note, "]", "&#93;");
  return fmt::format("{}{}{}{}]", earlier, earlier.empty() ? "" : " ", note_mark, note);
}

std::string csv_cell(const std::string& text) {
  if (text.find_first_of(",;\"\n\t") == std::string::npos) return text;
  return '"' + boost::replace_all_copy(text, "\"", "\"\"") + '"';
}

// Such as a mark that the roster had, which must go back as it came.
bool is_negative_number(const std::string& text) {
  return text.starts_with('-') && text.find_first_not_of("0123456789.,", 1) == std::string::npos;
}

std::string import_cells(std::vector<std::string> cells) {
  for (std::string& cell : cells) cell = id_cell(cell);
  return join(cells, ",");
}

std::string import_row(std::vector<std::string> cells) {
  return import_cells(std::move(cells)) + "\r\n";
}

std::string student_row(const v1::Roster& roster, const v1::Student& student, Mark mark) {
  std::vector<std::string> cells(student.cells().begin(), student.cells().end());
  cells.resize(std::max(roster.headings_size(), 2));
  std::string& grade = cells[cells.size() - 2];
  const bool is_canvas = roster.format() == v1::GRADEBOOK_FORMAT_CANVAS;
  const bool excused = is_canvas && lower_case(grade) == "ex";
  if (mark.points && !excused) {
    const bool scaled = roster.has_max_points() && mark.out_of > 0;
    double points = *mark.points * (scaled ? roster.max_points() / mark.out_of : 1);
    // Moodle would skip the row.
    if (scaled && roster.format() == v1::GRADEBOOK_FORMAT_MOODLE_WORKSHEET &&
        *mark.points > mark.out_of) {
      mark.notes.push_back(points_text(points) + " with extra credit, which is over the maximum");
      points = roster.max_points();
    }
    grade = points_text(points);
  }
  const std::string note = join(mark.notes, "; ");
  // Moodle's begins with a bracket or with the instructor's own words, such as "-2 for style".
  const std::string last = is_canvas ? id_cell(note) : csv_cell(moodle_note(cells.back(), note));
  cells.pop_back();
  return import_cells(std::move(cells)) + ',' + last + "\r\n";
}

}  // namespace

std::string id_cell(const std::string& text) {
  const bool is_formula =
      text.size() > 1 && text.find_first_of("=+-@\t") == 0 && !is_negative_number(text);
  return csv_cell(is_formula ? '\'' + text : text);
}

std::string import_file(const v1::Tournament& tournament) {
  const v1::Roster& roster = tournament.roster();
  std::multimap<int, std::string> rows;
  double out_of = 100;
  const auto add_rows = [&](const v1::Authors& authors, const Mark& mark) {
    for (const v1::Student& student : authors.students()) {
      rows.emplace(student.row(), student_row(roster, student, mark));
      if (mark.points) out_of = mark.out_of;
    }
  };
  for (const v1::Standing& standing : tournament.standings()) {
    Mark mark = mark_of(standing);
    if (!mark.points && standing.has_score()) mark.points = 100 * standing.score();
    if (!mark.points) mark.notes.emplace_back("it played no game");
    add_rows(standing.authors(), mark);
  }
  for (const v1::Entry& entry : tournament.excluded()) {
    Mark mark = mark_of(entry);
    mark.notes.push_back(tournament::brief_problem(entry));
    add_rows(entry.authors(), mark);
  }

  std::string csv = import_row({roster.headings().begin(), roster.headings().end()});
  if (roster.format() == v1::GRADEBOOK_FORMAT_CANVAS) {
    std::vector<std::string> cells(std::max(roster.headings_size() - 2, 1));
    cells.front() = "    Points Possible";
    cells.push_back(points_text(roster.has_max_points() ? roster.max_points() : out_of));
    cells.emplace_back("(read only)");
    csv += import_row(std::move(cells));
  }
  for (const auto& [place, row] : rows) csv += row;
  return csv;
}

std::string course_gradebook(const v1::Tournament& tournament) {
  const bool plain = tournament.roster().format() == v1::GRADEBOOK_FORMAT_UNSPECIFIED;
  return plain ? gradebook(tournament) : import_file(tournament);
}

}  // namespace arbiter::reports
