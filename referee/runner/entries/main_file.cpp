#include "entries/main_file.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include <fmt/format.h>
#include <re2/re2.h>

#include <arbiter/text.hpp>

#include "crypto/digest.hpp"
#include "files/files.hpp"

namespace arbiter::tournament {
namespace {

namespace fs = std::filesystem;

bool is_in_build_file(AuthorFolder& folder, const fs::path& source) {
  const fs::path build_file = build_file_for(folder, source);
  return !build_file.empty() && folder.text(build_file).identifiers().contains(source.stem());
}

// The lowest is the likeliest.
auto rank_as_main(AuthorFolder& folder, const MainFile& main) {
  const fs::path& name = main.name;
  const bool is_cpp = main.recipe->language == Language::Cpp;
  const fs::path place = name.parent_path();
  return std::tuple(looks_like_a_backup(place), !(is_cpp && is_in_build_file(folder, name)),
                    name_rank(name, *main.recipe), looks_like_a_backup(name),
                    looks_like_a_test(name), looks_like_an_example(name),
                    !place.empty() && *place.begin() != "src" && *place.begin() != "source");
}

// A module that another of them imports is its helper.
void drop_imported(AuthorFolder& folder, std::vector<MainFile>& equals) {
  std::vector<MainFile> kept = equals;
  for (const MainFile& user : equals) {
    if (user.recipe->language != Language::Python) continue;
    const auto imported = folder.text(user.name).imported_names();
    std::erase_if(kept, [&](const MainFile& other) {
      return other.name != user.name && other.name.parent_path() == user.name.parent_path() &&
             imported.contains(other.name.stem());
    });
  }
  if (!kept.empty()) equals = std::move(kept);
}

Error ambiguity(const std::vector<MainFile>& equals) {
  constexpr std::size_t max_named = 5;
  std::vector<std::string> names;
  for (const MainFile& main : equals) {
    if (names.size() < max_named) names.push_back(quote(main.name.native()));
  }
  return {Error::BadData,
          fmt::format("it has {} files that could be the player: {}; keep one, and delete the "
                      "others or move them into a folder called old",
                      equals.size(), join(names, ", "))};
}

// The lower, the likelier it is to be how its author builds the program. Other scripts, such as
// debug.sh, build something else.
std::optional<std::ptrdiff_t> rank_as_build(const fs::path& file) {
  constexpr std::array stems{"build", "compile", "make", "run"};
  if (is_build_file(file)) return 0;
  const auto* const stem = std::ranges::find(stems, lower_case(file.stem().native()));
  if (!is_shell_script(file) || stem == stems.end()) return std::nullopt;
  return 1 + 2 * (stem - stems.begin()) + (file.extension() == ".sh" ? 0 : 1);
}

bool defines_macros(const SourceText& text) {
  return text.matches(R"([\s="'(]-D|(?i:_definitions))");
}

// Without its flags, the program would silently be another.
bool compiles_with_macros(const AuthorFolder& folder, const fs::path& file,
                          const fs::path& source) {
  if (!folder.has_file(file) || folder.has_file(file.parent_path() / "CMakeCache.txt"))
    return false;
  require_readable(folder.root() / file);
  if (is_build_file(file)) return defines_macros(SourceText(folder.root() / file));
  const SourceText text = script_text(folder.root() / file);
  // What run.sh builds may as well be a trainer or a test.
  const bool builds_source =
      lower_case(file.stem().native()) != "run" ||
      (text.matches(library_command) &&
       text.matches(R"(plugin\s+build|\*\.c|)" + RE2::QuoteMeta(source.filename().native())));
  return builds_source && defines_macros(text) &&
         text.matches(R"(\b(g?cc|clang|CXX|CC)\b|[gc]\+\+|plugin\s+build)");
}

// What builds `source` where no Makefile or CMakeLists.txt lies above it.
fs::path unusual_build_file(const AuthorFolder& folder, const fs::path& source) {
  std::set<std::pair<std::ptrdiff_t, fs::path>> found;
  fs::path above;
  for (const fs::path& part : source) {
    for (const fs::path& place : {above, above / "build", above / "scripts"}) {
      if (!place.empty() && !folder.has_folder(place)) continue;
      require_readable(folder.root() / place);
      for (const fs::path& path : fs::directory_iterator(folder.root() / place)) {
        const fs::path file = place / path.filename();
        const auto rank = rank_as_build(file);
        if (rank && compiles_with_macros(folder, file, source)) found.emplace(*rank, file);
      }
    }
    above /= part;
  }
  return found.empty() ? fs::path() : found.begin()->second;
}

}  // namespace

std::optional<MainFile> find_main_file(AuthorFolder& folder, const FileNames& files,
                                       const std::vector<Recipe>& recipes) {
  std::vector<MainFile> found;
  FileNames rivals;
  for (const Recipe& recipe : recipes) {
    for (const fs::path& file : files) {
      const bool provided =
          !recipe.provided.empty() && fs::exists(recipe.provided / file.filename());
      if (provided || !folder.could_be_main(file, recipe)) continue;
      found.push_back({file, &recipe});
      rivals.insert(file);
    }
  }
  if (found.empty()) return std::nullopt;

  const auto rank = [&](const MainFile& main) { return rank_as_main(folder, main); };
  const auto best = rank(std::ranges::min(found, {}, rank));
  std::erase_if(found, [&](const MainFile& main) { return rank(main) != best; });
  drop_imported(folder, found);
  // Copies in one folder are the same program.
  const auto content = [&](const MainFile& main) {
    return std::pair(main.name.parent_path(),
                     digest_of_file(folder.root() / main.name, max_tree_bytes));
  };
  const auto first = content(found.front());
  if (!std::ranges::all_of(found, [&](const MainFile& main) { return content(main) == first; })) {
    throw ambiguity(found);
  }
  rivals.erase(found.front().name);
  return MainFile{found.front().name, found.front().recipe, std::move(rivals)};
}

fs::path build_file_for(const AuthorFolder& folder, const fs::path& source) {
  std::vector<fs::path> found;
  fs::path place;
  for (const fs::path& part : source) {
    // After a CMake build in the source folder, the Makefile is CMake's.
    const bool cmake_ran = folder.has_file(place / "CMakeCache.txt");
    std::vector<fs::path> names;
    for (const fs::path& path : fs::directory_iterator(folder.root() / place)) {
      const fs::path name = place / path.filename();
      if (is_build_file(name) && (!cmake_ran || is_cmake_file(name)) && folder.has_file(name)) {
        names.push_back(name);
      }
    }
    std::ranges::sort(names, {},
                      [](const fs::path& name) { return std::pair(is_cmake_file(name), name); });
    found.insert(found.end(), names.begin(), names.end());
    place /= part;
  }
  if (found.size() < 2) return found.empty() ? unusual_build_file(folder, source) : found.front();
  // The first may be for the write-up alone.
  const auto for_code = std::ranges::find_if(found, [&](const fs::path& name) {
    require_readable(folder.root() / name);
    return is_cmake_file(name) ||
           SourceText(folder.root() / name)
               .matches(R"((?i)\b(g?cc|cxx|clang|c?make|include)\b|\+\+|\.(c|cpp|o|so)\b)");
  });
  return for_code == found.end() ? found.front() : *for_code;
}

SourceText script_text(const fs::path& script) {
  static const RE2 comment(R"((?im)(^|\s)(#|@?rem\s|::).*)", RE2::Latin1);
  std::string commands = read_source_code(script);
  RE2::GlobalReplace(&commands, comment, "");
  return {commands, script};
}

bool build_defines_macros(const fs::path& root, const fs::path& build_file,
                          const FileNames& files) {
  // A script is a build file only for its macros.
  if (build_file.empty() || is_shell_script(build_file)) return !build_file.empty();
  const auto defines = [&](const fs::path& file) {
    require_readable(root / file);
    return defines_macros(SourceText(root / file));
  };
  return defines(build_file) || std::ranges::any_of(files, [&](const fs::path& file) {
           return (file.extension() == ".mk" ||
                   (is_cmake_file(file) && is_cmake_file(build_file))) &&
                  defines(file);
         });
}

}  // namespace arbiter::tournament
