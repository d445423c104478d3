#include "exports/roster.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <ctime>
#include <map>
#include <regex>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "entries/tournament_source.hpp"
#include "exports/spreadsheet.hpp"
#include "files/files.hpp"
#include "text/encoding.hpp"
#include "tournament/tournament_state.hpp"

namespace arbiter::exports {
namespace {

// Headings that mean the same, the best first.
using Headings = std::vector<std::string>;

const Headings own_id = {"ID",         "Student ID",        "User ID",
                         "Identifier", "Roster identifier", "Canvas ID"};
const Headings school_id = {"SIS User ID", "SID", "ID number", "Student number", "Student ID"};
const Headings user_name = {"Username", "SIS Login ID", "Login", "Login ID", "NetID"};
const Headings github_name = {"GitHub username", "GitHub"};
const Headings email_address = {"Email address", "Email"};
const Headings full_name = {"Name", "Full name", "Student", "Student name"};
const Headings first_name = {"First name", "Given name"};
const Headings last_name = {"Last name", "Surname", "Family name"};

constexpr std::size_t max_cell_bytes = 400;  // of the cells that are read

std::string heading_key(std::string_view heading) {
  std::string key = lower_case(fold_width(heading));
  std::erase_if(key, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; });
  return key;
}

class Columns {
 public:
  explicit Columns(const SheetRow& headings) {
    for (std::size_t index = 0; index < headings.cells.size(); ++index) {
      places_.try_emplace(heading_key(headings.cells[index]), index);
    }
  }

  [[nodiscard]] bool has(const Headings& headings) const {
    return std::ranges::any_of(headings, [&](const auto& heading) { return place(heading); });
  }

  [[nodiscard]] std::string whole_cell(const SheetRow& row, const std::string& heading) const {
    const auto* index = place(heading);
    return index != nullptr && *index < row.cells.size() ? row.cells[*index] : "";
  }

  // The first of these cells that is not empty.
  [[nodiscard]] std::string cell(const SheetRow& row, const Headings& headings) const {
    for (const std::string& heading : headings) {
      const std::string text = whole_cell(row, heading);
      if (text.size() > max_cell_bytes || text.find('\n') != std::string::npos) {
        throw Error(Error::BadData,
                    fmt::format("its {} has a line break or over {} bytes; is a quotation mark "
                                "left open?",
                                heading, max_cell_bytes));
      }
      if (!text.empty()) return tournament::standard_name(text);
    }
    return "";
  }

  // The same, without what people add so that a spreadsheet keeps a number as it is.
  [[nodiscard]] std::string id(const SheetRow& row, const Headings& headings) const {
    static const std::regex kept(R"re('(.+)|="(.+)"|(\d+)[.,]0+)re");
    static const std::regex rounded(R"(\d([.,]\d+)?[eE]\+\d+)");
    std::string text = fold_width(cell(row, headings));
    if (std::regex_match(text, rounded)) {
      throw Error(Error::BadData, "a spreadsheet has rounded the id " + quote(text) +
                                      "; format that column as text, or use the file as it came");
    }
    std::smatch parts;
    return std::regex_match(text, parts, kept) ? parts.format("$1$2$3") : text;
  }

 private:
  [[nodiscard]] const std::size_t* place(const std::string& heading) const {
    const auto found = places_.find(heading_key(heading));
    return found == places_.end() ? nullptr : &found->second;
  }

  std::map<std::string, std::size_t> places_;
};

int rate_headings(const SheetRow& row) {
  const Columns columns(row);
  const auto count = [&](std::initializer_list<Headings> kinds) {
    return static_cast<int>(
        std::ranges::count_if(kinds, [&](const Headings& kind) { return columns.has(kind); }));
  };
  const int ids = count({own_id, school_id, user_name, github_name, email_address});
  return ids == 0 ? 0 : ids + count({full_name, first_name, last_name});
}

std::optional<double> decimal_in(std::string_view cell) {
  std::string text = fold_width(cell);
  std::ranges::replace(text, ',', '.');
  const auto number = parse_number<double>(text);
  return number && *number >= 0 && *number <= 1e6 ? number : std::nullopt;
}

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

// "Monday, 2 March 2026, 9:15 AM", as a number that is greater for a later time. Else 0.
std::int64_t moodle_time(const std::string& text) {
  std::tm time{};
  const bool is_read = ::strptime(text.c_str(), "%A, %d %B %Y, %I:%M %p", &time) != nullptr;
  return is_read ? ::timegm(&time) : 0;
}

class RosterReader {
 public:
  RosterReader(const SheetRow& headings, const std::string& assignment)
      : headings_(headings), columns_(headings) {
    const auto has = [&](const char* heading) { return columns_.has({heading}); };
    // A registrar's list may have the others too, but only Canvas spells it so.
    const bool splits_names = lower_case(headings.cells.front()) == "lastname";
    if ((has("Student") || splits_names) && has("ID") && has("Section")) {
      start_canvas_file(assignment);
    } else if (has("Identifier") && !columns_.has(github_name) &&
               (has("Grade") || has("Full name"))) {
      start_file(
          v1::GRADEBOOK_FORMAT_MOODLE_WORKSHEET,
          {"Identifier", "Full name", "Email address", "Maximum Grade", "Last modified (grade)"},
          "Grade", "Feedback comments");
    } else if (has("First name") && has("Email address") && has("ID number")) {
      start_moodle_gradebook(assignment);
    }
  }

  void add(const SheetRow& row) {
    if (row.cells == headings_.cells || is_about_assignments(row) || is_staff(row) ||
        is_footer(row)) {
      return;
    }
    RosterRow added{student_in(row)};
    added.ids = ids_in(row, added.student.id());
    added.login = columns_.id(row, user_name);
    added.team = team_in(row);
    if (!added.team.empty()) added.ids.emplace(IdKind::Team, added.team);
    added.lateness = lateness_in(row);
    added.submitted = moodle_time(columns_.whole_cell(row, "Last modified (submission)"));
    // A student of two sections may be listed twice.
    const auto [earlier, is_new] = names_.try_emplace(added.student.id(), added.student.name());
    if (earlier->second != added.student.name()) {
      throw Error(Error::BadData,
                  fmt::format("{} has the id {}, and so has {}", quote(added.student.name()),
                              quote(earlier->first), quote(earlier->second)));
    }
    if (!is_new) return;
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

  void start_file(v1::GradebookFormat format, const Headings& kept, const std::string& grade,
                  const std::string& note) {
    roster_.gradebook.set_format(format);
    roster_.gradebook.mutable_headings()->Add(kept.begin(), kept.end());
    roster_.gradebook.add_headings(printable(grade));
    roster_.gradebook.add_headings(printable(note));
  }

  // Moodle heads an item's columns "Assignment: Title (Real)" and "Assignment: Title (Feedback)".
  void start_moodle_gradebook(const std::string& assignment) {
    const Headings kept = {"First name", columns_.has({"Surname"}) ? "Surname" : "Last name",
                           "ID number", "Email address"};
    for (const std::string& title : {"Assignment: " + assignment, assignment}) {
      if (!columns_.has({title + " (Real)"})) continue;
      return start_file(v1::GRADEBOOK_FORMAT_MOODLE_GRADEBOOK, kept, title + " (Real)",
                        title + " (Feedback)");
    }
    // An import into one of these would erase the marks of the students who get none here.
    for (const std::string& heading : headings_.cells) {
      if (!lower_case(heading).starts_with("assignment:")) continue;
      throw Error(Error::BadData,
                  fmt::format("it has {}, but no real grades of the assignment {}; give the "
                              "right title to --assignment, or make the assignment in Moodle and "
                              "export the gradebook again",
                              quote(heading), quote(assignment)));
    }
    roster_.warning = "the roster has no assignment " + quote(assignment) +
                      ", so import the grades as a new grade item";
    start_file(v1::GRADEBOOK_FORMAT_MOODLE_GRADEBOOK, kept, assignment, assignment + " (Feedback)");
  }

  // Canvas heads an assignment's column "Title (ID)". It passes over a column whose heading has the
  // words "Final Score", and would take any other for a new assignment.
  void start_canvas_file(const std::string& assignment) {
    Headings kept = {"Student", "ID", "Section"};
    if (columns_.has({"SIS User ID", "SIS Login ID"})) {
      kept.insert(kept.begin() + 2, {"SIS User ID", "SIS Login ID"});
    }
    Headings found;
    for (const std::string& heading : headings_.cells) {
      const std::string folded = fold_width(heading);
      const std::string title = folded.substr(0, folded.rfind('('));
      if (title != folded && (heading_key(title) == heading_key(assignment) ||
                              heading_key(heading) == heading_key(assignment))) {
        found.push_back(heading);
      }
    }
    if (found.size() > 1) {
      throw Error(Error::BadData, fmt::format("both {} and {} could be the assignment; give one "
                                              "of them to --assignment",
                                              quote(found[0]), quote(found[1])));
    }
    if (found.empty()) {
      roster_.warning = "the roster has no assignment " + quote(assignment) +
                        ", so Canvas would make a new one; --assignment chooses another";
    }
    start_file(v1::GRADEBOOK_FORMAT_CANVAS, kept, found.empty() ? assignment : found.front(),
               "Note on the Final Score");
  }

  void set_max_points(const std::string& cell) {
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
    return (is_sum && (name_in(row).empty() || columns_.cell(row, own_id).empty())) ||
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
    const std::string name = columns_.cell(row, full_name);
    const std::string parts = columns_.cell(row, first_name) + ' ' + columns_.cell(row, last_name);
    return name.empty() ? std::string(trim(parts)) : name;
  }

  [[nodiscard]] v1::Student student_in(const SheetRow& row) const {
    if (row.cells.size() > headings_.cells.size()) {
      throw Error(Error::BadData,
                  "it has more cells than there are headings; a name with a comma "
                  "needs quotation marks");
    }
    std::string id;
    for (const Headings& kind : {own_id, school_id, user_name, email_address, github_name}) {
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
    if (plain && !columns_.has(school_id)) add_id(IdKind::School, id);
    if (id.find('@') != std::string::npos) add_id(IdKind::Email, id);
    add_id(IdKind::School, columns_.id(row, school_id));
    add_id(IdKind::Email, columns_.id(row, email_address));
    const std::string login = columns_.id(row, user_name);
    add_id(login.find('@') == std::string::npos ? IdKind::FileName : IdKind::Email, login);
    add_id(IdKind::FileName, columns_.id(row, github_name));
    add_id(IdKind::MoodleGroup, columns_.cell(row, {"Group", "Team"}));
    return ids;
  }

  [[nodiscard]] std::optional<Lateness> lateness_in(const SheetRow& row) const {
    static const std::map<std::string, bool> answers = {
        {"yes", true},  {"y", true},   {"true", true}, {"1", true},      {"x", true},
        {"late", true}, {"no", false}, {"n", false},   {"false", false}, {"0", false}};
    const auto wrong = [](const std::string& text, const std::string& wanted) {
      return Error(Error::BadData, quote(text) + " is not " + wanted);
    };
    if (const std::string text = columns_.cell(row, {"Days late"}); !text.empty()) {
      const auto days = decimal_in(text);
      if (!days) throw wrong(text, "a number of days late");
      return late_by(*days * 86400);
    }
    if (const std::string text = columns_.cell(row, {"Late"}); !text.empty()) {
      const auto answer = answers.find(lower_case(text));
      if (answer == answers.end()) throw wrong(text, "yes or no, as the column Late needs");
      return Lateness{answer->second};
    }
    if (const std::string text = columns_.cell(row, {"Lateness (H:M:S)"}); !text.empty()) {
      static const std::regex time(R"((\d{1,6}):(\d\d?):(\d\d?))");
      std::smatch parts;
      if (!std::regex_match(text, parts, time)) throw wrong(text, "hours:minutes:seconds");
      return late_by(std::stod(parts[1]) * 3600 + std::stod(parts[2]) * 60 + std::stod(parts[3]));
    }
    if (!is(v1::GRADEBOOK_FORMAT_MOODLE_WORKSHEET)) return std::nullopt;
    return moodle_lateness(lower_case(columns_.cell(row, {"Status"})));
  }

  const SheetRow& headings_;
  Columns columns_;
  Roster roster_;
  std::map<std::string, std::string> names_;  // by id
  std::map<std::string, std::string> teams_;  // as first spelled, by id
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
  const std::string extension = lower_case(path.extension().native());
  if (extension.starts_with(".xls") || extension == ".ods" || extension == ".numbers") {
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
