// Choosing the files that decide how an entry plays, once its main file is known.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "entries/main_file.hpp"

namespace arbiter::tournament {

// Where the files may come from.
enum class Reach {
  Folder,  // all of the folder is the author's
  Beside,  // the main file, and those beside it that its code names and that are nobody else's
  Alone,   // the main file, and the data that it names and that has its own name, as ann.txt has
};

// Which C++ files are compiled. Each is tried if the one before it leaves a function undefined.
enum class CppSources { Likely, AllButBackups, All };

struct EntryFiles {
  FileNames files{};
  FileNames folders{};  // that its code names, which are made even if they are empty
  FileNames above{};    // what its code names as "../NAME", from the folder where it starts
  FileNames sources{};  // the files that are compiled
  // A name that its code spells in another letter case, as macOS and Windows allow, and the file.
  std::map<std::filesystem::path, std::filesystem::path> other_spellings{};
  std::filesystem::path build_file{};
  FileNames unused{};   // sources that were left out
  FileNames missing{};  // data that its code names, and that it does not have
  // The folders of the headers that are not beside their user, for "name" and for <name>.
  FileNames quoted_headers{};
  FileNames bracketed_headers{};

  // For a compiler that finds the files in `root`.
  [[nodiscard]] std::vector<std::string> include_flags(const std::filesystem::path& root) const;
};

// Throws Error::BadData if the code names a file that it may not have.
EntryFiles choose_files(AuthorFolder& folder, const MainFile& main,
                        const std::vector<Recipe>& recipes, Reach reach, CppSources cpp_sources);

}  // namespace arbiter::tournament
