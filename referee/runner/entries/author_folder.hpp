// The folder in which an entry's files are looked for. All names are relative to its root.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <vector>

#include "entries/recipe.hpp"
#include "entries/source_text.hpp"
#include "files/file_tree.hpp"

namespace arbiter::tournament {

using FileNames = std::set<std::filesystem::path>;

class AuthorFolder {
 public:
  AuthorFolder(std::filesystem::path root, Links links) : root_(std::move(root)), links_(links) {}

  [[nodiscard]] const std::filesystem::path& root() const { return root_; }

  // The files under a subfolder, apart from what is rarely code.
  [[nodiscard]] FileNames list(const std::filesystem::path& subfolder = {}) const;

  // Both are false for a name that leads out of the folder, by ".." or by a link.
  [[nodiscard]] bool has_file(const std::filesystem::path& name) const;
  [[nodiscard]] bool has_folder(const std::filesystem::path& name) const;

  // The text of a source file, which is read only once unless the folder has a great deal of it.
  SourceText text(const std::filesystem::path& name);

  // Whether the file has the name and the marker of the recipe's main file.
  bool could_be_main(const std::filesystem::path& name, const Recipe& recipe);

  // These two are for a folder that several authors share. What is hidden or is the course's is
  // nobody's to read, however deep it lies.
  [[nodiscard]] bool is_private(const std::filesystem::path& name) const;

  // Whether the file or subfolder is private, is a player other than `main`, holds one, or has the
  // name of one.
  bool belongs_to_another(const std::filesystem::path& name, const std::filesystem::path& main,
                          const std::vector<Recipe>& recipes);

  bool has_another_player(const std::filesystem::path& main, const std::vector<Recipe>& recipes);

 private:
  [[nodiscard]] bool is_inside(const std::filesystem::path& name) const;
  [[nodiscard]] std::filesystem::path real_name(const std::filesystem::path& name) const;
  bool holds_a_player(const std::filesystem::path& name, const std::vector<Recipe>& recipes);

  std::filesystem::path root_;
  Links links_;
  std::map<std::filesystem::path, SourceText> texts_;
  std::size_t remembered_bytes_ = 0;
};

// A database or a file beside it, a tournament file, or a list of students.
bool is_course_file(const std::filesystem::path& path);

// The place of the first of the recipe's names that fits, or the number of names if none does.
std::size_t name_rank(const std::filesystem::path& file, const Recipe& recipe);

}  // namespace arbiter::tournament
