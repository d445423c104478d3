#include "entries/author_folder.hpp"

#include <algorithm>

#include <fnmatch.h>

#include <arbiter/text.hpp>

#include "entries/archive.hpp"
#include "entries/source_kinds.hpp"
#include "errors/catch_error.hpp"
#include "files/files.hpp"

namespace arbiter::tournament {

namespace fs = std::filesystem;

namespace {

// A tournament file, or a table with a column of students, as a roster or a gradebook has.
bool is_course_paper(const fs::path& file) {
  const std::string extension = lower_case(file.extension().native());
  if (!fs::is_regular_file(file) ||
      (extension != ".toml" && extension != ".csv" && extension != ".tsv")) {
    return false;
  }
  require_readable(file);
  return SourceText(read_source_code(file), file)
      .matches(extension == ".toml"
                   ? R"((?m)^[\s\[]*(entry|submissions)\b)"
                   : R"((?i)\A(.*\n){0,3}.*\b(student|e-?mail|surname|(last|full|user) ?name))");
}

// Every file beside a database begins with its name, as its lease does.
bool is_part_of_a_database(const fs::path& path) {
  const std::string name = path.filename().native() + '-';
  for (auto end = name.find_first_of("-.", 1); end != std::string::npos;
       end = name.find_first_of("-.", end + 1)) {
    std::error_code absent;
    if (fs::exists(path.parent_path() / (name.substr(0, end) + "-lease"), absent)) return true;
  }
  return false;
}

}  // namespace

bool is_course_file(const fs::path& path) {
  return is_part_of_a_database(path) || is_course_paper(path);
}

FileNames AuthorFolder::list(const fs::path& subfolder) const {
  FileNames names;
  const fs::path folder = subfolder.empty() ? root_ : root_ / subfolder;
  for (const fs::path& file : list_files(folder, links_, is_rarely_code)) {
    names.insert(subfolder / file);
  }
  return names;
}

bool AuthorFolder::is_inside(const fs::path& name) const {
  return name.is_relative() && *name.begin() != ".." && *name.begin() != "." &&
         name.native().size() <= max_tree_path_bytes && may_follow(root_ / name, root_, links_);
}

bool AuthorFolder::has_file(const fs::path& name) const {
  std::error_code absent;
  return fs::is_regular_file(root_ / name, absent) && is_inside(name);
}

bool AuthorFolder::has_folder(const fs::path& name) const {
  std::error_code absent;
  return !name.empty() && fs::is_directory(root_ / name, absent) && is_inside(name);
}

SourceText AuthorFolder::text(const fs::path& name) {
  constexpr std::size_t max_remembered_bytes = std::size_t{8} << 20U;
  if (const auto known = texts_.find(name); known != texts_.end()) return known->second;
  require_readable(root_ / name);
  SourceText read(root_ / name);
  if (remembered_bytes_ + read.size() <= max_remembered_bytes) {
    remembered_bytes_ += read.size();
    texts_.emplace(name, read);
  }
  return read;
}

bool AuthorFolder::could_be_main(const fs::path& name, const Recipe& recipe) {
  const bool named = recipe.names.empty() ? language_of(name) == recipe.language
                                          : name_rank(name, recipe) < recipe.names.size();
  return named && (recipe.marker.empty() || text(name).matches(recipe.marker));
}

bool AuthorFolder::holds_a_player(const fs::path& name, const std::vector<Recipe>& recipes) {
  const auto is_player = [&](const fs::path& file) {
    return is_library(file) || is_archive(file) ||
           std::ranges::any_of(recipes,
                               [&](const Recipe& one) { return could_be_main(file, one); });
  };
  if (!has_folder(name)) return has_file(name) && is_player(name);
  bool holds = true;  // also if it is too large to tell, or cannot be read
  catch_error([&] {
    holds = std::ranges::any_of(list_files(root_ / name, links_, is_hidden),
                                [&](const fs::path& file) { return is_player(name / file); });
  });
  return holds;
}

fs::path AuthorFolder::real_name(const fs::path& name) const {
  const fs::path real = fs::canonical(root_ / name).lexically_relative(fs::canonical(root_));
  return *real.begin() == ".." ? name : real;
}

bool AuthorFolder::is_private(const fs::path& name) const {
  fs::path path = root_;
  return std::ranges::any_of(real_name(name), [&](const fs::path& part) {
    return is_hidden(part) || is_course_file(path /= part);
  });
}

bool AuthorFolder::belongs_to_another(const fs::path& name, const fs::path& main,
                                      const std::vector<Recipe>& recipes) {
  const fs::path top = *real_name(name).begin();
  if (top == main) return false;
  if (is_private(name) || holds_a_player(top, recipes)) return true;
  return std::ranges::any_of(fs::directory_iterator(root_), [&](const fs::path& path) {
    const fs::path other = path.filename();
    return other != main && other.stem() == top.stem() && top.stem() != main.stem() &&
           holds_a_player(other, recipes);
  });
}

bool AuthorFolder::has_another_player(const fs::path& main, const std::vector<Recipe>& recipes) {
  return std::ranges::any_of(visible_files(root_), [&](const fs::path& path) {
    return path.filename() != main && !is_rarely_code(path) &&
           !looks_like_a_backup(path.filename()) && !looks_like_a_test(path.filename()) &&
           holds_a_player(path.filename(), recipes);
  });
}

std::size_t name_rank(const fs::path& file, const Recipe& recipe) {
  const auto fitting = std::ranges::find_if(recipe.names, [&](const std::string& pattern) {
    return ::fnmatch(pattern.c_str(), file.filename().c_str(), FNM_CASEFOLD | FNM_EXTMATCH) == 0;
  });
  return static_cast<std::size_t>(fitting - recipe.names.begin());
}

}  // namespace arbiter::tournament
