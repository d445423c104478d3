#include "exports/roster.hpp"

#include <algorithm>
#include <ctime>
#include <map>
#include <regex>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "exports/import_form.hpp"
#include "exports/lateness.hpp"
#include "exports/roster_columns.hpp"
#include "files/files.hpp"
#include "tournament/tournament_state.hpp"

namespace arbiter::exports {
namespace {

// "Monday, 2 March 2026, 9:15 AM", as a number that is greater for a later time. Else 0.
std::int64_t moodle_time(const std::string& text) {
  std::tm time{};
  const bool is_read = ::strptime(text.c_str(), "%A, %d %B %Y, %I:%M %p", &time) != nullptr;
  return is_read ? ::timegm(&time) : 0;
}

// A student of two sections may be listed twice.
void require_same(const RosterRow& again, const RosterRow& first) {
  const v1::Student& student = again.student;
  if (student.name() != first.student.name()) {
    throw Error(Error::BadData,
                fmt::format("{} has the id {}, and so has {}", quote(student.name()),
                            quote(student.id()), quote(first.student.name())));
  }
  if ((!again.team.empty() && again.team != first.team) ||
      (again.lateness && again.lateness != first.lateness)) {
    throw Error(Error::BadData,
                quote(student.name()) +
                    " is listed again with another team or late mark; make the two rows agree");
  }
}

class RosterReader {
 public:
  RosterReader(const SheetRow& headings, const std::string& assignment)
      : headings_(headings), columns_(headings) {
    ImportForm form = import_form(headings, assignment);
    roster_.gradebook = std::move(form.gradebook);
    roster_.warning = std::move(form.warning);
  }

  void add(const SheetRow& row) {
    if (row.cells == headings_.cells || is_about_assignments(row) || is_staff(row) ||
        is_footer(row)) {
      return;
    }
    RosterRow added{student_in(row)};
    added.ids = ids_in(row, added.student.id());
    added.login = columns_.id(row, column::user_name);
    added.team = team_in(row);
    if (!added.team.empty()) added.ids.emplace(IdKind::Team, added.team);
    added.lateness = lateness_in(columns_, row, roster_.gradebook.format());
    added.submitted = moodle_time(columns_.whole_cell(row, "Last modified (submission)"));
    const auto [earlier, is_new] = places_.try_emplace(added.student.id(), roster_.rows.size());
    if (!is_new) return require_same(added, roster_.rows[earlier->second]);
    if (std::ssize(roster_.rows) == tournament::max_entries) {
      throw Error(Error::OverLimit,
                  fmt::format("a roster may have {} students", tournament::max_entries));
    }
    set_max_points(columns_.cell(row, {"Maximum Grade"}));
    roster_.rows.push_back(std::move(added));
  }

  Roster take() { return std::move(roster_); }

 private:
  [[nodiscard]] bool is(v1::GradebookFormat format) const {
    return roster_.gradebook.format() == format;
  }

  void set_max_points(const std::string& cell) {
    static const std::regex ambiguous(R"([1-9]\d{0,2}[,.]\d{3})");
    if (std::regex_match(cell, ambiguous)) {
      throw Error(
          Error::BadData,
          quote(cell) + " points could be thousands or a fraction; write it with two decimals");
    }
    const auto points = decimal_in(cell);
    if (!points && !cell.empty())
      throw Error(Error::BadData, quote(cell) + " is not a number of points");
    if (points && *points > 0) roster_.gradebook.set_max_points(*points);
  }

  // Canvas has rows for the points possible, and for how grades are posted.
  bool is_about_assignments(const SheetRow& row) {
    if (!is(v1::GRADEBOOK_FORMAT_CANVAS) || !columns_.cell(row, {"ID"}).empty()) return false;
    const std::string name = name_in(row);
    if (heading_key(name) != "pointspossible") return name.empty();
    const auto& headings = roster_.gradebook.headings();
    set_max_points(columns_.whole_cell(row, headings[headings.size() - 2]));
    return true;
  }

  // A sum, or a line of dashes.
  [[nodiscard]] bool is_footer(const SheetRow& row) const {
    const bool is_sum = heading_key(row.cells.front()) == "total";
    return (is_sum && (name_in(row).empty() || columns_.cell(row, column::own_id).empty())) ||
           std::ranges::all_of(row.cells,
                               [](const auto& cell) { return heading_key(cell).empty(); });
  }

  [[nodiscard]] bool is_staff(const SheetRow& row) const {
    static const std::set<std::string> staff = {"instructor", "teacher", "ta", "reader"};
    return staff.contains(lower_case(columns_.cell(row, {"Role"})));
  }

  // Members share one submission, so no two students may become a team by accident.
  std::string team_in(const SheetRow& row) {
    static const std::set<std::string> no_team = {
        "",        "–",        "—",    "n-a",   "na",         "no", "none",
        "no-team", "no-group", "solo", "alone", "individual", "tbd"};
    const std::string team = columns_.cell(row, {"Team", "Team name", "Group name"});
    const std::string key = StudentId(IdKind::Team, team).text;
    if (no_team.contains(key)) return "";
    const std::string& earlier = teams_.try_emplace(key, team).first->second;
    // That kind of id keeps the punctuation, as in "C++" and "C#".
    if (StudentId(IdKind::MoodleGroup, earlier) == StudentId(IdKind::MoodleGroup, team))
      return earlier;
    throw Error(
        Error::BadData,
        fmt::format(
            "the teams {} and {} differ only in punctuation; spell them alike, or rename one",
            quote(earlier), quote(team)));
  }

  [[nodiscard]] std::string name_in(const SheetRow& row) const {
    const std::string name = columns_.cell(row, column::full_name);
    const std::string parts =
        columns_.cell(row, column::first_name) + ' ' + columns_.cell(row, column::last_name);
    return name.empty() ? std::string(trim(parts)) : name;
  }

  [[nodiscard]] v1::Student student_in(const SheetRow& row) const {
    if (row.cells.size() > headings_.cells.size()) {
      throw Error(Error::BadData,
                  "it has more cells than there are headings; a name with a comma "
                  "needs quotation marks");
    }
    std::string id;
    for (const Headings& kind : {column::own_id, column::school_id, column::user_name,
                                 column::email_address, column::github_name}) {
      if (id.empty()) id = columns_.id(row, kind);
    }
    const std::string name = name_in(row);
    if (id.empty()) throw Error(Error::BadData, "there is no id for " + quote(name));
    // "Participant 1042".
    if (is(v1::GRADEBOOK_FORMAT_MOODLE_WORKSHEET)) id.erase(0, id.rfind(' ') + 1);
    v1::Student student;
    student.set_id(id);
    student.set_name(name.empty() ? id : name);
    student.set_row(static_cast<int>(roster_.rows.size()));
    for (const std::string& heading : roster_.gradebook.headings()) {
      const bool is_id = heading == "ID" || heading == "ID number" || heading.starts_with("SIS ");
      student.add_cells(heading == "Student" ? name
                        : is_id              ? columns_.id(row, {heading})
                                : printable(columns_.whole_cell(row, heading), "\n\t"));
    }
    return student;
  }

  [[nodiscard]] std::set<StudentId> ids_in(const SheetRow& row, const std::string& id) const {
    std::set<StudentId> ids;
    const auto add_id = [&](IdKind kind, const std::string& text) {
      if (text.empty()) return;
      ids.emplace(kind, text);
      if (kind != IdKind::MoodleGroup) ids.emplace(IdKind::FileName, text);
    };
    // The id of a plain roster may be of any kind.
    const bool plain = is(v1::GRADEBOOK_FORMAT_UNSPECIFIED);
    if (columns_.has({"Canvas ID"})) {
      add_id(IdKind::Canvas, columns_.id(row, {"Canvas ID"}));
    } else if (plain || is(v1::GRADEBOOK_FORMAT_CANVAS)) {
      add_id(IdKind::Canvas, id);
    }
    add_id(IdKind::FileName, id);
    if (!is(v1::GRADEBOOK_FORMAT_CANVAS)) add_id(IdKind::Moodle, id);
    if (plain && !columns_.has(column::school_id)) add_id(IdKind::School, id);
    if (id.find('@') != std::string::npos) add_id(IdKind::Email, id);
    add_id(IdKind::School, columns_.id(row, column::school_id));
    add_id(IdKind::Email, columns_.id(row, column::email_address));
    const std::string login = columns_.id(row, column::user_name);
    add_id(login.find('@') == std::string::npos ? IdKind::FileName : IdKind::Email, login);
    add_id(IdKind::FileName, columns_.id(row, column::github_name));
    add_id(IdKind::MoodleGroup, columns_.cell(row, {"Group", "Team"}));
    return ids;
  }

  const SheetRow& headings_;
  RosterColumns columns_;
  Roster roster_;
  std::map<std::string, std::size_t> places_;  // among the rows, by id
  std::map<std::string, std::string> teams_;   // as first spelled, by id
};

}  // namespace

Roster parse_roster(std::string_view text, const std::string& assignment) {
  const std::vector<SheetRow> rows = read_sheet(text, rate_headings);
  if (rows.empty()) {
    throw Error(Error::BadData,
                "it has no column of ids; begin it with the headings id and name, or use the "
                "course system's own file, in English");
  }
  RosterReader reader(rows.front(), assignment);
  for (auto row = rows.begin() + 1; row != rows.end(); ++row) {
    try {
      reader.add(*row);
    } catch (const Error& error) {
      throw error.at(fmt::format("row {}", row->number));
    }
  }
  Roster roster = reader.take();
  if (roster.rows.empty()) throw Error(Error::BadData, "it lists no students");
  return roster;
}

Roster read_roster(const std::filesystem::path& path, const std::string& assignment) {
  if (is_workbook(path)) {
    throw Error(Error::BadData, quote(path.native()) + " is a workbook; save the roster as CSV");
  }
  const std::string text = read_text_file(path, max_roster_bytes);
  try {
    return parse_roster(text, assignment);
  } catch (const Error& error) {
    throw error.at(printable(path.native()));
  }
}

}  // namespace arbiter::exports
