#include "exports/matching.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "entries/source_kinds.hpp"
#include "entries/tournament_source.hpp"

namespace arbiter::exports {
namespace {

namespace fs = std::filesystem;

using Rows = std::set<int>;

// The order of a file that no course system named.
constexpr std::int64_t newest_of_all = std::numeric_limits<std::int64_t>::max();

bool is_of_a_team(const StudentId& id) {
  return id.kind == IdKind::Team || id.kind == IdKind::MoodleGroup;
}

class RosterIndex {
 public:
  explicit RosterIndex(const Roster& roster) : roster_(roster) {
    for (const RosterRow& row : roster.rows) {
      for (const StudentId& id : row.ids) {
        if (!id.text.empty()) by_id_[id].insert(row.student.row());
        has_groups_ |= id.kind == IdKind::MoodleGroup;
      }
      by_name_[sorted_words(row.student.name())].insert(row.student.row());
    }
  }

  [[nodiscard]] bool knows(const StudentId& id) const { return by_id_.contains(id); }

  // The submitter and their team. Throws Error::NotFound, with the reason, unless that is certain.
  [[nodiscard]] Rows rows_of(const Submitter& submitter) const {
    Rows rows;
    for (const StudentId& id : submitter.ids) {
      if (!knows(id)) continue;
      if (is_of_a_team(id) && rows.empty()) return by_id_.at(id);
      if (is_of_a_team(id) && !std::ranges::includes(by_id_.at(id), rows)) {
        throw Error(Error::NotFound, "it is both a student's id and the name of another team");
      }
      if (!is_of_a_team(id)) rows.insert(by_id_.at(id).begin(), by_id_.at(id).end());
    }
    if (rows.empty()) throw Error(Error::NotFound, "nobody on the roster has that id");
    if (rows.size() > 1) {
      throw Error(Error::NotFound, fmt::format("it could be by {} or by {}", name_of(*rows.begin()),
                                               name_of(*rows.rbegin())));
    }
    const RosterRow& row = roster_.rows[*rows.begin()];
    require_same_student(submitter, row);
    return row.team.empty() ? rows : by_id_.at({IdKind::Team, row.team});
  }

  // Moodle's export has no times, but its worksheet has.
  [[nodiscard]] decltype(HandIn::order) order_of(const HandIn& hand_in) const {
    for (const StudentId& id : hand_in.submitters.front().ids) {
      if (id.kind != IdKind::Moodle || !knows(id)) continue;
      return {roster_.rows[*by_id_.at(id).begin()].submitted, 0};
    }
    return hand_in.order;
  }

 private:
  [[nodiscard]] std::string name_of(int row) const {
    return quote(roster_.rows[row].student.name());
  }

  // A roster may have other numbers than the course system's, and two of them may be equal by
  // chance.
  void require_same_student(const Submitter& submitter, const RosterRow& row) const {
    const IdKind kind = submitter.ids.back().kind;
    const v1::GradebookFormat format = roster_.gradebook.format();
    const std::string name = sorted_words(submitter.name);
    if ((kind != IdKind::Canvas && kind != IdKind::Moodle) ||
        format == v1::GRADEBOOK_FORMAT_CANVAS || name == sorted_words(row.student.name())) {
      return;
    }
    if (by_name_.contains(name) || format == v1::GRADEBOOK_FORMAT_MOODLE_GRADEBOOK ||
        is_another_students_label(submitter.name, row) ||
        (kind == IdKind::Moodle && could_be_a_groups_name(name, row))) {
      throw Error(Error::NotFound,
                  "on the roster that id belongs to " + name_of(row.student.row()));
    }
  }

  // Moodle numbers its groups apart from its participants, and names the folders of both alike.
  [[nodiscard]] bool could_be_a_groups_name(const std::string& words, const RosterRow& row) const {
    const std::string own = sorted_words("Participant " + row.student.name());
    const auto found = split(words, "-");
    return has_groups_ && std::ranges::find_first_of(found, split(own, "-")) == found.end();
  }

  // Canvas runs the words of a name together, the last name first.
  [[nodiscard]] bool is_another_students_label(const std::string& label,
                                               const RosterRow& own) const {
    const auto is_label_of = [&](const RosterRow& row) {
      const std::string words = sorted_words(row.student.name());
      std::size_t letters = 0;
      for (const std::string_view word : split(words, "-")) {
        if (label.find(word) == std::string::npos) return false;
        letters += word.size();
      }
      return letters == label.size();
    };
    return !is_label_of(own) && std::ranges::any_of(roster_.rows, is_label_of);
  }

  const Roster& roster_;
  std::map<StudentId, Rows> by_id_;
  std::map<std::string, Rows> by_name_;
  bool has_groups_ = false;
};

std::vector<StudentId> ids_of_name(const std::string& name) {
  return {{IdKind::FileName, name}, {IdKind::Team, name}};
}

// The start, up to a hyphen, that leaves most of the names on the roster. It is the same for all,
// so "cup-mary-ann" is never taken for Ann's.
std::string shared_start(const std::map<std::string, HandIn>& by_name, const fs::path& folder,
                         const RosterIndex& index) {
  std::map<std::string, int> counts{{"", 0}};
  for (const auto& [name, hand_in] : by_name) {
    for (std::size_t end = 0; end < name.size(); ++end) {
      if (end > 0 && name[end - 1] != '-') continue;
      // GitHub Classroom clones into ASSIGNMENT-submissions.
      if (end > 0 && folder.filename() == name.substr(0, end) + "submissions") {
        return name.substr(0, end);
      }
      const auto is_known = [&](const StudentId& id) { return index.knows(id); };
      if (std::ranges::any_of(ids_of_name(name.substr(end)), is_known))
        ++counts[name.substr(0, end)];
    }
  }
  const auto& [start, count] =
      *std::ranges::max_element(counts, {}, [](const auto& pair) { return pair.second; });
  const auto has_start = [&, &wanted = start](const auto& pair) {
    return pair.first.starts_with(wanted);
  };
  return 2 * std::ranges::count_if(by_name, has_start) > std::ssize(by_name) ? start : "";
}

std::string names_of_files(const Paths& paths) {
  std::vector<std::string> names;
  for (const fs::path& path : paths) names.push_back(quote(path.filename().native()));
  return join(names, " and ");
}

std::string too_many_submissions(const Paths& paths) {
  return "there is no telling which of " + names_of_files(paths) + " is the newest; keep one";
}

std::string describe_submitter(const Submitter& submitter, const HandIn& hand_in) {
  std::string file = printable(hand_in.pieces.front().filename().native());
  if (submitter.name.empty()) return file;
  return fmt::format("{} ({}{}{})", file, printable(submitter.name),
                     submitter.id.empty() ? "" : ", ", printable(submitter.id));
}

bool holds_a_program(const fs::path& piece) {
  std::error_code unreadable;
  if (!tournament::is_program(piece)) return false;
  if (!fs::is_directory(piece, unreadable)) return true;
  for (fs::recursive_directory_iterator file(piece, unreadable), end; !unreadable && file != end;
       file.increment(unreadable)) {
    if (tournament::is_code(file->path()) || tournament::is_archive(file->path())) return true;
  }
  return false;
}

// What a student, or their team, handed in last. A write-up never takes a program's place.
struct NewestHandIns {
  void offer(const HandIn& hand_in, decltype(HandIn::order) order) {
    const std::pair offered(std::ranges::any_of(hand_in.pieces, holds_a_program), order);
    if (!level.empty() && offered < rank) return;
    if (offered > rank) level.clear();
    rank = offered;
    level.insert(&hand_in);
    // A file that the instructor has mended is as late as the one that it replaces.
    if (hand_in.order.first != newest_of_all) late = hand_in.late;
  }

  std::set<const HandIn*> level;  // more than one if there is no telling
  std::pair<bool, decltype(HandIn::order)> rank;
  bool late = false;
};

// What the roster says comes first, so that it can grant an extension. A team gets the mildest.
void set_lateness(v1::Authors& authors, const Roster& roster, bool marked_late) {
  std::optional<Lateness> listed;
  for (const v1::Student& student : authors.students()) {
    const auto& own = roster.rows[student.row()].lateness;
    if (own && (!listed || *own < *listed)) listed = own;
  }
  const Lateness lateness = listed.value_or(Lateness{marked_late});
  authors.set_late(lateness.late);
  authors.set_late_seconds(lateness.seconds);
}

}  // namespace

std::vector<HandIn> named_hand_ins(const Paths& files, const Roster& roster) {
  if (files.empty()) return {};
  std::map<std::string, HandIn> by_name;
  for (const fs::path& file : files) by_name[tournament::entry_name(file)].pieces.push_back(file);
  const std::string start = shared_start(by_name, files.front().parent_path(), RosterIndex(roster));
  std::vector<HandIn> hand_ins;
  for (auto& [name, hand_in] : by_name) {
    const std::string id = name.substr(name.starts_with(start) ? start.size() : 0);
    hand_in.submitters = {{id, "", ids_of_name(id)}};
    Paths programs = hand_in.pieces;
    std::erase_if(programs, std::not_fn(tournament::is_program));
    hand_in.order.first = programs.empty() ? -1 : newest_of_all;
    if (programs.size() == 1) {
      hand_in.path = programs.front();
    } else {
      hand_in.problem = programs.empty() ? tournament::why_no_program(hand_in.pieces.front())
                                         : too_many_submissions(programs);
    }
    hand_ins.push_back(std::move(hand_in));
  }
  return hand_ins;
}

Matches match_roster(const std::vector<HandIn>& hand_ins, const Roster& roster) {
  const RosterIndex index(roster);
  Matches found;
  std::vector<NewestHandIns> newest(roster.rows.size());
  for (const HandIn& hand_in : hand_ins) {
    for (const Submitter& submitter : hand_in.submitters) {
      try {
        for (const int row : index.rows_of(submitter))
          newest[row].offer(hand_in, index.order_of(hand_in));
      } catch (const Error& error) {
        found.unmatched.push_back(describe_submitter(submitter, hand_in) + ": " + error.what());
      }
    }
  }
  std::map<const HandIn*, std::size_t> places;
  for (const RosterRow& row : roster.rows) {
    const std::set<const HandIn*>& best = newest[row.student.row()].level;
    const std::size_t next = found.matches.size();
    const std::size_t place =
        best.size() == 1 ? places.try_emplace(*best.begin(), next).first->second : next;
    Match& match = place == next ? found.matches.emplace_back() : found.matches[place];
    *match.authors.add_students() = row.student;
    // A tie is no fault of theirs, so it gets no grade.
    match.authors.set_missing(best.size() != 1);
    if (best.empty()) continue;
    match.hand_in = *best.begin();
    set_lateness(match.authors, roster, newest[row.student.row()].late);
    Paths rivals;
    for (const HandIn* hand_in : best) rivals.push_back(hand_in->pieces.front());
    if (rivals.size() > 1) match.problem = too_many_submissions(rivals);
  }
  return found;
}

Roster roster_of(const std::vector<HandIn>& hand_ins) {
  Roster roster;
  roster.gradebook.set_format(v1::GRADEBOOK_FORMAT_CANVAS);  // its ids need no second look
  std::set<StudentId> seen;
  for (const HandIn& hand_in : hand_ins) {
    for (const Submitter& submitter : hand_in.submitters) {
      // The last kind that it has is the surest.
      const auto id = std::find_if(submitter.ids.rbegin(), submitter.ids.rend(),
                                   [](const StudentId& one) { return !one.text.empty(); });
      if (id == submitter.ids.rend() || !seen.insert(*id).second) continue;
      RosterRow& row = roster.rows.emplace_back();
      row.ids = {*id};
      row.student.set_id(printable(submitter.id));
      row.student.set_name(
          tournament::standard_name(trim(submitter.name).empty() ? submitter.id : submitter.name));
      row.student.set_row(static_cast<int>(roster.rows.size()) - 1);
    }
  }
  return roster;
}

}  // namespace arbiter::exports
