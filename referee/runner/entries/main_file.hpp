// Finding the file at which an entry's program begins, among backups, tests and tools.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "entries/author_folder.hpp"

namespace arbiter::tournament {

struct MainFile {
  std::filesystem::path name;
  const Recipe* recipe = nullptr;
  FileNames rivals{};  // the other files that could have been the main one
};

// The main file among `files`, if any fits a recipe. Throws Error::BadData if there are several,
// and nothing says which one is meant.
std::optional<MainFile> find_main_file(AuthorFolder& folder, const FileNames& files,
                                       const std::vector<Recipe>& recipes);

// The Makefile or CMakeLists.txt nearest to the top, in the folders that hold `source`, passing
// over one that builds no code. Failing that, it is a script or a file in build/ that compiles with
// macros. Empty if there is none.
std::filesystem::path build_file_for(const AuthorFolder& folder,
                                     const std::filesystem::path& source);

// Whether what build_file_for has found, or one of `files` that it may include, has flags such as
// -DDEPTH=4, so that ignoring it would change the program. All names are relative to `root`.
bool build_defines_macros(const std::filesystem::path& root,
                          const std::filesystem::path& build_file, const FileNames& files);

// A shell script without its comments, and the pattern of a command in it that makes a plugin.
SourceText script_text(const std::filesystem::path& script);
inline constexpr const char* library_command = R"([\s="'(]--?(shared|dynamiclib)\b|plugin\s+build)";

}  // namespace arbiter::tournament
