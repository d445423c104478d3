// What an export says of each submission. There is a file for each course system.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "entries/archive.hpp"
#include "exports/student_id.hpp"

namespace arbiter::exports {

using Paths = std::vector<std::filesystem::path>;

// A student, or a whole team, as the export names them.
struct Submitter {
  std::string id;
  std::string name;
  std::vector<StudentId> ids;
};

struct HandIn {
  std::vector<Submitter> submitters{};
  Paths pieces{};  // the export's files and folders that are part of it
  bool late = false;
  std::pair<std::int64_t, std::int64_t> order{};  // a newer one has a greater
  // One of the two: what is to be built, or why there is nothing.
  std::filesystem::path path{};
  std::string problem{};
};

// Each of these is given the files and folders at the top of an export, and passes over those that
// its system would not have named so.

// Loose files: NAME_[LATE_]USERID_FILEID_FILE. Their `path` is left to gather_canvas_files.
std::vector<HandIn> canvas_hand_ins(const Paths& files);

// Puts the newest of each file together under `folder`, with the name that its author gave it, and
// unpacks the archives. Returns what is to be built.
std::filesystem::path gather_canvas_files(const HandIn& hand_in,
                                          const std::filesystem::path& folder);

// Folders, or loose files: NAME_ID_assignsubmission_KIND[_FILE]. Loose files have no `path`, and
// are left to gather_moodle_files.
std::vector<HandIn> moodle_hand_ins(const Paths& files);
std::filesystem::path gather_moodle_files(const HandIn& hand_in,
                                          const std::filesystem::path& folder);

// Folders, which this file lists.
inline constexpr const char* gradescope_metadata = "submission_metadata.yml";
std::vector<HandIn> gradescope_hand_ins(const Paths& files);
std::vector<HandIn> parse_gradescope_metadata(std::string text,
                                              const std::filesystem::path& folder);

}  // namespace arbiter::exports
