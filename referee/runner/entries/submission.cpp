#include "entries/submission.hpp"

#include <algorithm>
#include <fstream>
#include <functional>
#include <optional>
#include <vector>

#include <fcntl.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include <arbiter/text.hpp>

#include "crypto/digest.hpp"
#include "entries/source_kinds.hpp"
#include "files/descriptor.hpp"
#include "game/source_name.hpp"
#include "sandbox/policy.hpp"

namespace arbiter::tournament {
namespace {

namespace fs = std::filesystem;

using Paths = std::vector<fs::path>;

// Goes through a descriptor, so that the author cannot swap in a link to somebody else's file.
void copy_real_file(const fs::path& real_path, const fs::path& copy) {
  const Descriptor file(::open(real_path.c_str(), O_PATH | O_CLOEXEC));
  if (!file && (errno == ENOENT || errno == ENOTDIR)) throw SubmissionChanged();
  if (!file) throw system_failure("cannot read " + quote(real_path.native()));
  const fs::path opened = "/proc/self/fd/" + std::to_string(file.get());
  if (fs::read_symlink(opened) != real_path || !fs::is_regular_file(opened))
    throw SubmissionChanged();
  fs::create_directories(copy.parent_path());
  std::error_code failure;
  fs::copy_file(opened, copy, failure);
  if (failure) throw system_failure("cannot write " + quote(copy.native()), failure.value());
  // The copy is ours, so the author's mode must not let others change it or run it as us.
  const fs::perms readers = fs::perms::group_read | fs::perms::others_read;
  fs::permissions(copy, fs::perms::owner_read | fs::perms::owner_write |
                            (fs::status(copy).permissions() & readers));
  // A build may run a script. Its mode is not in the hash, and many archives lose it.
  if (std::ifstream text(copy); text.get() == '#' && text.get() == '!') {
    fs::permissions(copy, fs::perms::owner_exec, fs::perm_options::add);
  }
}

// Enters a folder that only wraps the project, as a repository's or an archive's does.
fs::path project_root(fs::path folder) {
  for (int depth = 0; depth < max_folder_depth; ++depth) {
    require_readable(folder);
    Paths inside = visible_files(folder);
    std::erase_if(inside, [](const fs::path& path) {
      return is_rarely_code(path) && !is_data_folder(path) && !is_library(path);
    });
    if (inside.size() != 1 || !fs::is_directory(fs::symlink_status(inside.front())) ||
        is_data_folder(inside.front()) || is_part_of_project(inside.front())) {
      break;
    }
    folder = inside.front();
  }
  return folder;
}

const Recipe* recipe_in(const std::vector<Recipe>& recipes, Language language) {
  const auto found = std::ranges::find(recipes, language, &Recipe::language);
  return found == recipes.end() ? nullptr : &*found;
}

// A recipe for one of our SDKs takes a file without its marker too, since a macro may hide the
// marker, and since the compiler or the runtime can best say what is wrong.
bool insists_on_marker(const Recipe& recipe) { return !recipe.wanted.empty(); }

void throw_if_flags_are_lost(AuthorFolder& folder, const fs::path& source, const fs::path& other) {
  const fs::path build_file = build_file_for(folder, source);
  if (!build_defines_macros(folder.root(), build_file, folder.list())) return;
  throw Error(Error::BadData,
              fmt::format("the {} beside it defines macros, but may be meant for {}; "
                          "build it yourself, and give the .so file",
                          build_file.native(), quote(other.native())));
}

// The likeliest source in `language`, where none has the marker.
std::optional<MainFile> unmarked_main(const FileNames& files, const std::vector<Recipe>& recipes,
                                      Language language) {
  const Recipe* recipe = recipe_in(recipes, language);
  if (recipe == nullptr || insists_on_marker(*recipe)) return std::nullopt;
  Paths sources;
  std::ranges::copy_if(files, std::back_inserter(sources),
                       [&](const fs::path& file) { return language_of(file) == language; });
  if (sources.empty() || (sources.size() > 1 && language != Language::Cpp)) return std::nullopt;
  const auto rank = [](const fs::path& file) {
    return std::pair(looks_like_a_backup(file), looks_like_a_test(file));
  };
  return MainFile{std::ranges::min(sources, {}, rank), recipe};
}

}  // namespace

bool is_part_of_project(const fs::path& folder) {
  if (folder.filename() == "src" || fs::exists(folder / "__init__.py")) return true;
  if (fs::is_directory(folder / folder.filename())) return false;
  const std::string name = RE2::QuoteMeta(folder.filename().native());
  const std::string use = R"((?m)["'])" + name + R"(/|^\s*(from|import)\s+)" + name + R"(\.)" +
                          (fs::exists(folder / (folder.filename().native() + ".py"))
                               ? ""
                               : R"(|^\s*from\s+)" + name + R"(\s)");
  require_readable(folder);
  return std::ranges::any_of(visible_files(folder), [&](const fs::path& file) {
    if (language_of(file) == Language::Other || !fs::is_regular_file(fs::symlink_status(file))) {
      return false;
    }
    require_readable(file);
    return SourceText(file).matches(use);
  });
}

Submission::Submission(const fs::path& path, SubmissionSettings settings) try
    : settings_(std::move(settings)) {
  std::error_code unknown;
  fs::is_directory(path, unknown) ? add_folder(path) : add_file(path);
  std::uintmax_t bytes = 0;
  for (const auto& [name, real_path] : files_) bytes += fs::file_size(real_path);
  require_within_tree_limits(path, files_.size(), bytes);
  hash_ = hash_of([&](const fs::path& name) { return files_.at(name); });
} catch (const fs::filesystem_error& error) {
  if (error.code() == std::errc::no_such_file_or_directory) throw SubmissionChanged();
  if (error.code() == std::errc::filename_too_long ||
      error.code() == std::errc::too_many_symbolic_link_levels) {
    throw Error(Error::BadData,
                fmt::format("cannot read its file {}: {}", quote(error.path1().filename().native()),
                            error.code().message()));
  }
  throw;
} catch (const Error& error) {
  if (error.kind() == Error::NotFound) throw SubmissionChanged();
  throw;
}

std::string Submission::hash_of(const std::function<fs::path(const fs::path&)>& locate) const {
  std::map<fs::path, std::string> contents;
  for (const auto& [name, real_path] : files_) {
    contents[hashed_name(name)] = digest_of_file(locate(name), max_tree_bytes);
  }
  std::string digests;
  for (const auto& [name, content] : contents) digests += digest(name.native()) + content;
  for (const fs::path& source : chosen_.sources) {
    const fs::path name = hashed_name(files_folder / source).lexically_relative("source");
    digests += " compiled " + digest(name.native());
  }
  for (const fs::path& folder : chosen_.folders) digests += " folder " + digest(folder.native());
  return digest(digests + (recipe() == nullptr ? "" : recipe()->identity));
}

// A lone source's own name is left out, so that copies of one file are found to be identical.
fs::path Submission::hashed_name(const fs::path& name) const {
  if (!is_under(name, files_folder)) return name;
  const fs::path file = name.lexically_relative(files_folder);
  if (lone_source_.empty() || file != main()) return "source" / file;
  return "source/submitted" + file.extension().native();
}

void Submission::add(const fs::path& name, const fs::path& folder, const fs::path& file) {
  const fs::path& real_path = files_[name] = fs::canonical(folder / file);
  if (!may_follow(real_path, folder, settings_.links)) throw SubmissionChanged();
  require_readable(real_path);
}

void Submission::add_file(const fs::path& file) {
  if (std::error_code unknown; !fs::is_regular_file(file, unknown)) {
    throw Error(Error::BadData, "there is no file " + quote(file.native()));
  }
  if (is_archive(file)) return add_archive(file);
  const fs::path real_path = fs::canonical(file);
  if (language_of(file) == Language::Other) {
    add(library, real_path.parent_path(), real_path.filename());
  } else if (language_of(file) == language_of(real_path)) {
    add_source_file(real_path);
  } else {
    // Such a link could lead a compiler to quote a private file.
    throw Error(Error::BadData, quote(file.native()) + " is a link to a file of another kind");
  }
  add_data(fs::path(file).replace_extension(".data"));
}

void Submission::add_source_file(const fs::path& file) {
  AuthorFolder folder(file.parent_path(), settings_.links);
  const fs::path name = file.filename();
  const std::vector<Recipe>& recipes = settings_.recipes;
  const Recipe* recipe = recipe_in(recipes, language_of(name));
  // An interface that names no language goes by the file's name alone.
  if (recipe == nullptr && folder.could_be_main(name, recipes.front())) recipe = &recipes.front();
  if (recipe == nullptr || (insists_on_marker(*recipe) && !recipe->marker.empty() &&
                            !folder.text(name).matches(recipe->marker))) {
    throw Error(Error::BadData, "it has no " + recipes.front().wanted);
  }
  main_ = {name, recipe};
  if (settings_.among_others) return add_program(folder, Reach::Alone);

  // A Makefile may use any file, so it counts only in a folder that holds no other player.
  if (recipe->language != Language::Cpp || build_file_for(folder, name).empty()) {
    return add_program(folder, Reach::Beside);
  }
  for (const fs::path& other : folder.list()) {
    const auto is_main = [&](const Recipe& any) { return folder.could_be_main(other, any); };
    if (other == name || std::ranges::none_of(recipes, is_main)) continue;
    if (!looks_like_a_backup(other) && !looks_like_a_test(other)) {
      throw_if_flags_are_lost(folder, name, other);
      return add_program(folder, Reach::Beside);
    }
    main_.rivals.insert(other);
  }
  add_program(folder, Reach::Folder);
}

void Submission::add_archive(const fs::path& archive) {
  if (std::ssize(unpacked_) == max_archive_depth) {
    throw Error(Error::OverLimit,
                fmt::format("its archives are nested more than {} deep", max_archive_depth));
  }
  require_readable(archive);
  const fs::path top = unpacked_.emplace_back(settings_.temporary_folder).path() / "entry";
  settings_.links = Links::Inside;
  const fs::path folder = unpack_submission(archive, top, unpacked_size_);
  add_folder(is_part_of_project(folder) ? folder.parent_path() : folder);
}

void Submission::add_folder(const fs::path& folder) {
  AuthorFolder project(project_root(folder), settings_.links);
  const FileNames files = project.list();
  auto found = find_main_file(project, files, settings_.recipes);
  if (!found) found = unmarked_main(files, settings_.recipes, Language::Cpp);
  if (!found) return add_folder_without_source(project, files);
  main_ = std::move(*found);
  const fs::path data = (project.root() / main()).replace_extension(".data");
  add_program(project, Reach::Folder);
  add_data_in(project.root());
  if (std::ranges::none_of(files_, [](auto& file) { return is_under(file.first, data_folder); })) {
    add_data(data);
  }
}

void Submission::add_folder_without_source(AuthorFolder& folder, const FileNames& files) {
  const Paths packed = list_files(folder.root(), settings_.links, [](const fs::path& path) {
    return is_hidden(path) || is_data_folder(path) || fs::is_symlink(path) ||
           !(fs::is_directory(path) || is_library(path) || is_archive(path));
  });
  const auto libraries = std::ranges::count_if(packed, is_library);
  const Recipe& first = settings_.recipes.front();
  if (libraries == 1 && !insists_on_marker(first)) {
    const fs::path file = *std::ranges::find_if(packed, is_library);
    for (const fs::path& other : files) add(files_folder / other, folder.root(), other);
    return add_file(folder.root() / file);
  }
  if (packed.size() == 1 && libraries == 0) return add_archive(folder.root() / packed.front());
  if (insists_on_marker(first)) throw Error(Error::BadData, "it has no " + first.wanted);
  if (!packed.empty()) {
    throw Error(Error::BadData, libraries > 1 ? "its folder has more than one .so file"
                                              : "its folder has more than one archive");
  }
  for (const Language language : {Language::Python, Language::Java}) {
    if (auto found = unmarked_main(files, settings_.recipes, language)) {
      main_ = std::move(*found);
      return add_program(folder, Reach::Folder);
    }
  }
  throw Error(Error::BadData,
              std::ranges::any_of(files, is_program_file)
                  ? "none of its files calls arbiter.play (in Python) or Arbiter.play (in Java)"
                  : "its folder has no .cpp, .py, .java or .so file");
}

void Submission::add_program(AuthorFolder& folder, Reach reach) {
  root_ = folder.root();
  chosen_ = choose_files(folder, main_, settings_.recipes, reach, settings_.cpp_sources);
  if (chosen_.files.size() == 1 && chosen_.folders.empty() && chosen_.above.empty())
    lone_source_ = main_.name;
  // In C++ the name is compiled in as __FILE__, so all lone sources get the same one.
  if (!lone_source_.empty() && recipe()->language == Language::Cpp) {
    main_.name = std::string(lone_source_stem) + (main_.name.extension() == ".c" ? ".c" : ".cpp");
    chosen_.files = chosen_.sources = {main_.name};
  }
  for (const fs::path& file : chosen_.files) add(files_folder / file, root_, original_name(file));
  for (const auto& [name, file] : chosen_.other_spellings) add(files_folder / name, root_, file);
  if (recipe()->build.empty()) add_data_beside_main();
  if (recipe()->build.empty() && !chosen_.above.empty()) add_data_above();
  if (!recipe()->provided.empty()) add_provided();
}

bool Submission::is_free(const fs::path& name) const {
  const auto next = files_.lower_bound(name);
  if (next != files_.end() && is_under(next->first, name)) return false;
  return next == files_.begin() || !is_under(name, std::prev(next)->first);
}

// A program starts at the top of its folder, and finds the data and folders of src/ there too.
void Submission::add_data_beside_main() {
  if (!main().has_parent_path()) return;
  const auto for_each_free_name = [&](const FileNames& paths, const auto& use) {
    for (const fs::path& place : {main().parent_path(), *main().begin()}) {
      for (const fs::path& path : paths) {
        if (path == place || !is_under(path, place)) continue;
        const fs::path name = path.lexically_relative(place);
        const bool taken = fs::exists(root_ / name) || fs::is_regular_file(root_ / *name.begin());
        if (!taken && is_free(files_folder / name)) use(name, path);
      }
    }
  };
  for_each_free_name(chosen_.files, [&](const fs::path& name, const fs::path& file) {
    if (language_of(file) != Language::Other || is_header(file) || is_build_file(file)) return;
    add(files_folder / name, root_, file);
  });
  FileNames folders;  // the empty ones
  for_each_free_name(chosen_.folders, [&](const fs::path& name, const fs::path& folder) {
    if (is_free(files_folder / folder)) folders.insert(name);
  });
  chosen_.folders.merge(folders);
}

// Its author runs it in src/, or in a build folder at the top.
void Submission::add_data_above() {
  chosen_.folders.insert(folder_above);
  for (const fs::path& base : {main().parent_path().parent_path(), fs::path()}) {
    for (const fs::path& name : chosen_.above) {
      const fs::path top = files_folder / (folder_above / name);
      if (const auto next = files_.lower_bound(top);
          next != files_.end() && is_under(next->first, top)) {
        continue;
      }
      if (std::error_code absent; fs::is_directory(root_ / base / name, absent)) {
        chosen_.folders.insert(folder_above / name);
      }
      for (const fs::path& file : chosen_.files) {
        if (!is_under(file, base / name)) continue;
        add(top.parent_path() / file.lexically_relative(base), root_, original_name(file));
      }
    }
  }
}

void Submission::add_provided() {
  const fs::path& provided = recipe()->provided;
  for (const fs::path& file : list_files(provided, Links::Anywhere, is_build_product)) {
    const fs::path name = main().parent_path() / file;
    const bool has_own = files_.contains(files_folder / name);
    if (!has_own && !is_free(files_folder / name)) {
      throw Error(Error::BadData, "a file or folder of its own is in the way of the course's " +
                                      quote(file.native()));
    }
    if (name != main() && (recipe()->replaces_own_files || !has_own)) {
      files_[files_folder / name] = fs::canonical(provided / file);
    }
    if (language_of(name) == Language::Java) chosen_.sources.insert(name);
  }
}

void Submission::add_data_in(const fs::path& folder) {
  Paths data = visible_files(folder);
  std::erase_if(data, std::not_fn(is_data_folder));
  if (data.size() > 1) throw Error(Error::BadData, "it has more than one .data folder");
  if (!data.empty()) add_data(data.front());
}

void Submission::add_data(const fs::path& folder) {
  if (!is_data_folder(folder) || (recipe() != nullptr && recipe()->start)) return;
  for (const fs::path& file : list_files(folder, settings_.links)) {
    add(data_folder / file, folder, file);
  }
}

void Submission::copy_to(const fs::path& folder) const {
  for (const auto& [name, real_path] : files_) copy_real_file(real_path, folder / name);
  for (const fs::path& name : chosen_.folders) fs::create_directories(folder / files_folder / name);
  if (hash_of([&](const fs::path& name) { return folder / name; }) != hash_) {
    throw SubmissionChanged();
  }
}

fs::path Submission::original_name(const fs::path& name) const {
  return name == main() && !lone_source_.empty() ? lone_source_ : name;
}

std::string Submission::with_original_name(const std::string& message) const {
  if (recipe() == nullptr || recipe()->language != Language::Cpp) return message;
  return with_source_name(message, printable(lone_source_.native()));
}

}  // namespace arbiter::tournament
