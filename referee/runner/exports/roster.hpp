// A class list: the export of Canvas, Moodle, Gradescope or GitHub Classroom, or a plain CSV file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <arbiter/v1/tournament_service.pb.h>

#include "exports/student_id.hpp"

namespace arbiter::exports {

inline constexpr std::size_t max_roster_bytes = std::size_t{8} << 20U;

struct Lateness {
  bool late = false;
  std::int64_t seconds = 0;  // 0 if it is not known by how much

  friend auto operator<=>(const Lateness&, const Lateness&) = default;
};

struct RosterRow {
  v1::Student student;
  std::set<StudentId> ids{};
  std::string login{};                 // their user name, if the roster has it
  std::string team{};                  // its members share one submission
  std::optional<Lateness> lateness{};  // if the roster says
  std::int64_t submitted = 0;  // greater for a later submission, or 0 if the roster does not say
};

struct Roster {
  v1::Roster gradebook;  // the form of the file that goes back to the course system
  std::vector<RosterRow> rows{};
  std::string warning{};
};

// `assignment` is the title of the gradebook's column. Throws Error::BadData, naming the row.
Roster parse_roster(std::string_view text, const std::string& assignment);
Roster read_roster(const std::filesystem::path& path, const std::string& assignment);

}  // namespace arbiter::exports
