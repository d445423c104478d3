#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>

namespace arbiter::reports {

// A folder with a file for each entry, to hand to its author. It knows its own files by their first
// line: it deletes those of entries that have left the tournament, and never touches another file.
class ReportFolder {
 public:
  // Names the tournament that a file reports on, if it is one of ours.
  using Recognise = std::function<std::optional<std::string>(const std::string& first_line,
                                                             const std::string& stem)>;

  // Creates the folder, or throws.
  ReportFolder(std::filesystem::path folder, std::string extension, Recognise recognise);

  // Where to write the report for `name`: "NAME.txt" or, if that is taken, "NAME (2).txt".
  std::filesystem::path claim(const std::string& name);

  void remove_unclaimed(const std::string& tournament) const;

 private:
  [[nodiscard]] std::optional<std::string> tournament_of(const std::filesystem::path& file) const;

  std::filesystem::path folder_;
  std::string extension_;
  Recognise recognise_;
  std::set<std::string> stems_;  // of the files claimed, in lower case
  std::set<std::filesystem::path> claimed_;
};

// A name as a file may have it.
std::string file_stem(std::string name);

}  // namespace arbiter::reports
