// The files of an entry while they are being chosen, and the rules for what it may have.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "entries/entry_files.hpp"

namespace arbiter::tournament {

struct FileChoice {
  AuthorFolder& folder;
  const MainFile& main;
  const std::vector<Recipe>& recipes;
  Reach reach;

  EntryFiles chosen{};
  FileNames listed{};  // the whole folder, if all of it is the author's
  FileNames unread{};  // the chosen files that may yet name others
  FileNames listed_folders{};
  std::uintmax_t bytes = 0;

  [[nodiscard]] Language language() const { return main.recipe->language; }

  // Nobody knows which files a Makefile will use.
  [[nodiscard]] bool has_own_build() const {
    return !chosen.build_file.empty() || !main.recipe->build.empty();
  }

  [[nodiscard]] bool is_own(const std::filesystem::path& name) const;

  // Where a name in `file` may lead.
  [[nodiscard]] FileNames places(const std::filesystem::path& file, const std::string& name) const;

  void keep(const std::filesystem::path& file);

  // Does nothing unless the author has such a folder.
  void keep_folder(const std::filesystem::path& place, bool with_files);
};

}  // namespace arbiter::tournament
