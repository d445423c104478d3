#include "entries/data_chooser.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fnmatch.h>

#include <arbiter/text.hpp>

namespace arbiter::tournament {
namespace {

namespace fs = std::filesystem;

// For the names of files that need not exist, of which code may hold millions.
void note(FileNames& names, const fs::path& name) {
  if (names.size() < max_tree_entries) names.insert(name);
}

}  // namespace

DataChooser::DataChooser(FileChoice& choice)
    : choice_(choice), folder_(choice.folder), chosen_(choice.chosen) {
  FileNames files = choice.listed;
  if (choice.reach == Reach::Beside) {
    for (const fs::path& path : fs::directory_iterator(folder_.root())) {
      if (folder_.has_file(path.filename()) && !is_rarely_code(path)) files.insert(path.filename());
    }
  }
  for (const fs::path& file : files) {
    if (!is_program_file(file) && !is_header(file)) data_.emplace(lower_case(file.native()), file);
  }
}

void DataChooser::read_strings(const fs::path& file, const SourceText& text) {
  if (choice_.reach == Reach::Beside) keep_composed_names(text);
  for (const std::string& name : text.strings()) {
    for (const fs::path& place : choice_.places(file, name)) {
      read_string(place);
      read_other_spelling(name, place);
    }
    const bool is_source = language_of(name) != Language::Other || is_header(name);
    if (name.starts_with("../") && !is_source) read_string_above(name);
  }
}

void DataChooser::read_words(const fs::path& file) {
  const bool builds = is_build_file(file) || file == chosen_.build_file;
  // A book of openings has millions of other words.
  const bool only_paths = !builds && language_of(file) == Language::Other && !is_header(file);
  for (const std::string& word : SourceText(folder_.root() / file).words(only_paths)) {
    for (const fs::path& place : choice_.places(file, word)) {
      if (builds) choice_.keep_folder(place, /*with_files=*/true);
      if (builds) choice_.keep_folder(place.parent_path(), /*with_files=*/true);
      // Most words must not cost a system call.
      const bool could_be_left_out = choice_.listed.contains(place) || place.has_extension() ||
                                     place.has_parent_path() || word.starts_with('.') ||
                                     lower_case(word) == "readme";
      if (could_be_left_out && folder_.has_file(place) &&
          !(choice_.has_own_build() && is_build_product(folder_.root() / place))) {
        choice_.keep(place);
      }
    }
  }
}

// Any other data that it names could be anyone's, and without it the program would play worse.
void DataChooser::keep_namesakes() {
  for (const std::string& text : folder_.text(choice_.main.name).strings()) {
    const fs::path name = fs::path(text).lexically_normal();
    if (name != name.filename() || is_program_file(name) || is_header(name) ||
        !folder_.has_file(name) || !choice_.is_own(name)) {
      continue;
    }
    if (name.stem() == choice_.main.name.stem()) {
      choice_.keep(name);
    } else if (looks_like_data(name) && !is_rarely_code(folder_.root() / name)) {
      throw Error(Error::BadData,
                  fmt::format("it names {}, which lies loose among the submissions and could be "
                              "anyone's; put the two in a folder of their own, or take that "
                              "file away if it is not this author's",
                              quote(name.native())));
    }
  }
}

void DataChooser::note_missing_data() {
  std::set<std::string> held;
  for (const fs::path& file : chosen_.files) held.insert(lower_case(file.filename().native()));
  for (const fs::path& file : chosen_.files) {
    if (language_of(file) == Language::Other && !is_header(file)) continue;
    for (const std::string& text : folder_.text(file).strings()) {
      const std::string name = lower_case(fs::path(text).filename().native());
      if (looks_like_data(text) && text.find_first_of(" %{*") == std::string::npos &&
          !held.contains(name)) {
        note(chosen_.missing, text);
      }
    }
  }
}

// Where there are other players, nothing tells whose such a file is.
void DataChooser::keep_composed_names(const SourceText& text) {
  const std::set<std::string> names = text.strings();
  const std::vector<std::string> patterns = text.name_patterns();
  for (const auto& [spelling, file] : data_) {
    const auto fits = [&, name = file.c_str()](const std::string& pattern) {
      return ::fnmatch(pattern.c_str(), name, 0) == 0;
    };
    if (names.contains(file) || std::ranges::none_of(patterns, fits) || !choice_.is_own(file))
      continue;
    if (folder_.has_another_player(choice_.main.name, choice_.recipes)) {
      throw Error(Error::BadData,
                  fmt::format("it may put together the name {}, and there are other players "
                              "beside it; put it and its own files in a folder, and give the "
                              "folder",
                              quote(file.native())));
    }
    choice_.keep(file);
  }
}

void DataChooser::read_string(const fs::path& place) {
  if (!folder_.has_file(place)) {
    choice_.keep_folder(place, /*with_files=*/true);
    // As in "logs/debug.txt", or else "weights/%d.txt" and "weights/phase".
    return choice_.keep_folder(
        place.parent_path(),
        place.native().find_first_of("%{*") != std::string::npos || !place.has_extension());
  }
  if (choice_.has_own_build() && is_build_product(folder_.root() / place)) return;
  if (choice_.is_own(place)) return choice_.keep(place);
  throw Error(
      Error::BadData,
      fmt::format("it names {}, which is hidden or belongs to another player or to the course; "
                  "put it and its own files in a folder, and give the folder",
                  quote(place.native())));
}

void DataChooser::read_other_spelling(const std::string& name, const fs::path& place) {
  const auto found = data_.find(lower_case(place.native()));
  if (found == data_.end() || !place.has_extension() || folder_.has_file(place)) return;
  if (!choice_.is_own(found->second)) return;
  choice_.keep(found->second);
  for (const fs::path& spelling : {place, fs::path(name).lexically_normal()}) {
    std::error_code failure;
    const bool is_free = !fs::exists(fs::symlink_status(folder_.root() / spelling, failure)) &&
                         failure == std::errc::no_such_file_or_directory;
    if (is_free && *spelling.begin() != "..") chosen_.other_spellings[spelling] = found->second;
  }
  require_within_tree_limits(folder_.root(), chosen_.other_spellings.size(), 0);
}

void DataChooser::read_string_above(const std::string& name) {
  const fs::path rest = fs::path(name.substr(3)).lexically_normal();
  if (rest.empty() || rest.is_absolute() || rest.begin()->native().starts_with('.')) return;
  note(chosen_.above, *rest.begin());
  if (choice_.reach == Reach::Folder) return;
  if (folder_.has_file(rest)) return read_string(rest);
  if (std::error_code absent; fs::is_regular_file(folder_.root() / name, absent)) {
    throw Error(Error::BadData, "it names " + quote(name) +
                                    ", which is not beside it; give the folder that holds both");
  }
}

}  // namespace arbiter::tournament
