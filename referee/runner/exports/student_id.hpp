// The ids by which an export and a roster know a student.
#pragma once

#include <string>
#include <string_view>

namespace arbiter::exports {

// Each system counts from 1 on its own, so an id matches only one of its kind.
enum class IdKind {
  Canvas,       // the ID column of its gradebook
  Moodle,       // a participant's number, from the grading worksheet
  MoodleGroup,  // a group's name
  School,       // the school's own number for a student
  Email,
  FileName,  // whatever a file or a repository may be named after
  Team,      // a team's name
};

struct StudentId {
  // Ids are equal whatever their letter case, and with or without the zeros in front of a number,
  // which a spreadsheet drops. In a team's name, punctuation and spaces are alike.
  StudentId(IdKind id_kind, std::string_view id);

  IdKind kind;
  std::string text;

  friend auto operator<=>(const StudentId&, const StudentId&) = default;
};

// The words of a name in lower case, in order and without punctuation, so that "Lee, Ann" is
// "ann-lee".
std::string sorted_words(std::string_view name);

}  // namespace arbiter::exports
