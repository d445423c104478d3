// What one author handed in: a library, a source file, or a folder that holds either.
//
// A submission is the list of the files that decide how it plays. Its hash covers exactly those,
// and it is built and played from a copy of exactly those. So two submissions with one hash are the
// same program, whatever else lies in their folders.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string>

#include <arbiter/error.hpp>

#include "files/file_tree.hpp"

namespace arbiter::tournament {

// A file changed or went away while the submission was read. Reading it again may succeed.
struct SubmissionChanged : Error {
  SubmissionChanged() : Error(BadData, "its files kept changing while they were being read") {}
};

class Submission {
 public:
  // The layout of a copy. It has either a library or a source folder, and perhaps data.
  static constexpr const char* library = "entry.so";
  static constexpr const char* source_folder = "source";
  static constexpr const char* data_folder = "entry.data";

  // Throws Error::BadData or Error::OverLimit for what is wrong with the submission itself.
  Submission(const std::filesystem::path& path, Links links);

  // It does not depend on the submission's own name or place.
  [[nodiscard]] const std::string& hash() const { return hash_; }

  // The files to compile, relative to the source folder. Empty for a library.
  [[nodiscard]] const std::set<std::filesystem::path>& sources() const { return sources_; }

  // Throws SubmissionChanged if a file has changed since it was hashed.
  void copy_to(const std::filesystem::path& folder) const;

  // A compiler's message about a copy, with the author's own file name put back.
  [[nodiscard]] std::string with_original_name(const std::string& message) const;

 private:
  // `locate` says where to read the file of each name.
  [[nodiscard]] std::string hash_of(
      const std::function<std::filesystem::path(const std::filesystem::path&)>& locate) const;
  void add(const std::filesystem::path& name, const std::filesystem::path& folder,
           const std::filesystem::path& file);
  void add_file(const std::filesystem::path& file);
  void add_lone_source(const std::filesystem::path& folder, const std::filesystem::path& file);
  void add_folder(const std::filesystem::path& folder);
  void add_data(const std::filesystem::path& folder);

  Links links_;
  std::map<std::filesystem::path, std::filesystem::path> files_;  // name in a copy to real path
  std::set<std::filesystem::path> sources_;
  std::string renamed_source_;
  std::string hash_;
};

}  // namespace arbiter::tournament
