// What one author handed in: a library, a source file, a folder or an archive.
//
// A submission is the list of the files that decide how it plays. Its hash covers exactly those,
// and it is built and played from a copy of exactly those. So two submissions with one hash are the
// same program, whatever else lies in their folders.
#pragma once

#include <filesystem>
#include <functional>
#include <list>
#include <map>
#include <string>

#include <arbiter/error.hpp>

#include "entries/archive.hpp"
#include "entries/entry_files.hpp"
#include "files/scratch_folder.hpp"

namespace arbiter::tournament {

// A file changed or went away while the submission was read. Reading it again may succeed.
struct SubmissionChanged : Error {
  SubmissionChanged() : Error(BadData, "its files kept changing while they were being read") {}
};

struct SubmissionSettings {
  std::vector<Recipe> recipes = recipes_for({});
  Links links = Links::Inside;
  bool among_others = false;  // a source file lies among other authors', and gets none beside it
  CppSources cpp_sources = CppSources::Likely;
  std::filesystem::path temporary_folder{};  // for unpacking; the system's if empty
};

// True of src, of a Python package, and of a folder that the code in it names, as in
// "othello/weights.txt". Its author works in the folder above it.
bool is_part_of_project(const std::filesystem::path& folder);

class Submission {
 public:
  // The layout of a copy. It has a library, or source among its files, and perhaps data.
  static constexpr const char* library = "entry.so";
  static constexpr const char* files_folder = "entry.files";
  static constexpr const char* data_folder = "entry.data";

  // Throws Error::BadData or Error::OverLimit for what is wrong with the submission itself.
  Submission(const std::filesystem::path& path, SubmissionSettings settings);

  // It does not depend on the submission's own name or place.
  [[nodiscard]] const std::string& hash() const { return hash_; }

  // Null for a library.
  [[nodiscard]] const Recipe* recipe() const { return main_.recipe; }

  // The names in these two are relative to the copy's folder of files.
  [[nodiscard]] const std::filesystem::path& main() const { return main_.name; }
  [[nodiscard]] const EntryFiles& chosen() const { return chosen_; }

  // The real path of each file, by its name in a copy.
  [[nodiscard]] const std::map<std::filesystem::path, std::filesystem::path>& files() const {
    return files_;
  }

  // The author's own folder, to which the names are relative too, unless a lone source was renamed.
  [[nodiscard]] const std::filesystem::path& root() const { return root_; }
  [[nodiscard]] std::filesystem::path original_name(const std::filesystem::path& name) const;

  // Whether it is one source file, whose name is then not in the hash.
  [[nodiscard]] bool is_lone_source() const { return !lone_source_.empty(); }

  // Throws SubmissionChanged if a file has changed since it was hashed.
  void copy_to(const std::filesystem::path& folder) const;

  // A compiler's message about a copy, with the author's own file name put back.
  [[nodiscard]] std::string with_original_name(const std::string& message) const;

 private:
  // `locate` says where to read the file of each name.
  [[nodiscard]] std::string hash_of(
      const std::function<std::filesystem::path(const std::filesystem::path&)>& locate) const;
  [[nodiscard]] std::filesystem::path hashed_name(const std::filesystem::path& name) const;
  // Whether no file of the copy has this name, lies under it, or is one of its folders.
  [[nodiscard]] bool is_free(const std::filesystem::path& name) const;
  void add(const std::filesystem::path& name, const std::filesystem::path& folder,
           const std::filesystem::path& file);
  void add_file(const std::filesystem::path& file);
  void add_source_file(const std::filesystem::path& file);
  void add_archive(const std::filesystem::path& archive);
  void add_folder(const std::filesystem::path& folder);
  void add_folder_without_source(AuthorFolder& folder, const FileNames& files);
  void add_program(AuthorFolder& folder, Reach reach);
  void add_data_beside_main();
  void add_data_above();
  void add_provided();
  void add_data_in(const std::filesystem::path& folder);
  void add_data(const std::filesystem::path& folder);

  SubmissionSettings settings_;
  std::list<ScratchFolder> unpacked_;
  UnpackedSize unpacked_size_;
  std::filesystem::path root_;
  MainFile main_;
  EntryFiles chosen_;
  std::map<std::filesystem::path, std::filesystem::path> files_;  // name in a copy to real path
  std::filesystem::path lone_source_;  // its author's name for it, if it is the only file
  std::string hash_;
};

}  // namespace arbiter::tournament
