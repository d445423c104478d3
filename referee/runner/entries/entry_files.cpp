#include "entries/entry_files.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <fnmatch.h>

#include <arbiter/text.hpp>

namespace arbiter::tournament {
namespace {

namespace fs = std::filesystem;

// Starts from the files that are surely the entry's, and adds those that they name, until there are
// no more.
class FileChooser {
 public:
  FileChooser(AuthorFolder& folder, const MainFile& main, const std::vector<Recipe>& recipes,
              Reach reach, CppSources cpp_sources)
      : folder_(folder), main_(main), recipes_(recipes), reach_(reach), cpp_sources_(cpp_sources) {}

  EntryFiles choose() {
    if (reach_ == Reach::Folder) {
      listed_ = folder_.list();
      if (language() == Language::Cpp) chosen_.build_file = build_file_for(folder_, main_.name);
    }
    find_data();
    if (language() == Language::Java) find_java_classes();
    compile(main_.name);
    if (!chosen_.build_file.empty()) keep(chosen_.build_file);
    for (const fs::path& file : listed_) {
      if (is_compiled_unasked(file)) compile(file);
      if (is_kept_unasked(file)) keep(file);
    }
    while (reach_ != Reach::Alone && !unread_.empty())
      read(unread_.extract(unread_.begin()).value());
    if (reach_ == Reach::Alone) keep_namesakes();

    if (cpp_sources_ != CppSources::All) {
      for (const fs::path& file : included_) chosen_.sources.erase(file);
    }
    for (const fs::path& file : listed_) {
      if (language_of(file) == language() && !chosen_.files.contains(file)) {
        chosen_.unused.insert(file);
      }
    }
    find_missing_data();
    return std::move(chosen_);
  }

 private:
  struct JavaClass {
    std::string package;
    fs::path file;
  };

  [[nodiscard]] Language language() const { return main_.recipe->language; }

  // Nobody knows which files a Makefile will use.
  [[nodiscard]] bool has_own_build() const {
    return !chosen_.build_file.empty() || !main_.recipe->build.empty();
  }

  // In a folder such as old/, or in one that has another version of the main file.
  [[nodiscard]] bool is_in_backup_folder(const fs::path& file) const {
    const auto holds_only_it = [&](const fs::path& place) {
      return is_under(file, place) && !is_under(main_.name, place);
    };
    fs::path place;
    for (const fs::path& part : file.parent_path()) {
      if (place /= part; looks_like_a_backup(part) && holds_only_it(place)) return true;
    }
    return !has_own_build() && std::ranges::any_of(main_.rivals, [&](const fs::path& rival) {
      return rival.filename() == main_.name.filename() && holds_only_it(rival.parent_path());
    });
  }

  [[nodiscard]] bool is_backup(const fs::path& file) const {
    const fs::path original = without_backup_words(file);
    return main_.rivals.contains(file) || is_in_backup_folder(file) ||
           (original != file && listed_.contains(original));
  }

  bool is_compiled_unasked(const fs::path& file) {
    if (language() != Language::Cpp || language_of(file) != Language::Cpp) return false;
    if (fs::is_symlink(folder_.root() / file)) return false;
    if (cpp_sources_ == CppSources::All) return true;
    if (is_backup(file)) return false;
    const fs::path twin = main_.name.parent_path() / file.filename();
    return cpp_sources_ == CppSources::AllButBackups ||
           !((twin != file && listed_.contains(twin)) || is_test(file) ||
             folder_.text(file).always_defines_main());
  }

  [[nodiscard]] bool is_test(const fs::path& file) const {
    return looks_like_a_test(file.lexically_relative(main_.name.parent_path() / "."));
  }

  // A program may put a file's name together, so all data is kept, and all that Python may import.
  [[nodiscard]] bool is_kept_unasked(const fs::path& file) const {
    if (has_own_build()) return !is_in_backup_folder(file);
    const Language own = language_of(file);
    if (own == Language::Other) return !is_in_backup_folder(file) && !is_build_file(file);
    return own == Language::Python && language() == own && !is_backup(file) && !is_test(file);
  }

  void keep(const fs::path& file) {
    if (!chosen_.files.insert(file).second) return;
    require_readable(folder_.root() / file);
    bytes_ += fs::file_size(folder_.root() / file);
    require_within_tree_limits(folder_.root(), chosen_.files.size(), bytes_);
    unread_.insert(file);
  }

  void compile(const fs::path& file) {
    keep(file);
    if (!chosen_.sources.insert(file).second) return;
    unread_.insert(file);
    if (language() != Language::Java) return;
    const SourceText& text = folder_.text(file);
    for (const auto& found : text.top_level_classes()) {
      compiled_classes_.emplace(text.package(), found.name);
    }
  }

  bool is_own(const fs::path& name) {
    return reach_ == Reach::Folder || !folder_.belongs_to_another(name, main_.name, recipes_);
  }

  // Where a name in `file` may lead.
  [[nodiscard]] FileNames places(const fs::path& file, const std::string& name) const {
    FileNames found;
    for (const fs::path& base : {file.parent_path(), main_.name.parent_path(), fs::path()}) {
      const fs::path place = (base / name).lexically_normal();
      found.insert(place.has_filename() ? place : place.parent_path());
    }
    return found;
  }

  void read(const fs::path& file) {
    const bool is_code = language_of(file) != Language::Other || is_header(file);
    if (reach_ == Reach::Folder) read_words(file);
    if (!is_code) return;
    const SourceText& text = folder_.text(file);
    if (language() == Language::Cpp && chosen_.sources.contains(file)) read_includes(file);
    if (language() == Language::Python) read_imports(file, text);
    if (language() == Language::Java && chosen_.sources.contains(file)) read_classes(text);
    if (reach_ == Reach::Beside) keep_composed_names(text);
    for (const std::string& name : text.strings()) {
      for (const fs::path& place : places(file, name)) {
        read_string(place);
        read_other_spelling(name, place);
      }
      const bool is_source = language_of(name) != Language::Other || is_header(name);
      if (name.starts_with("../") && !is_source) read_string_above(name);
    }
  }

  // The files that are no code, in the whole folder or else beside the main file.
  void find_data() {
    FileNames files = listed_;
    if (reach_ == Reach::Beside) {
      for (const fs::path& path : fs::directory_iterator(folder_.root())) {
        if (folder_.has_file(path.filename()) && !is_rarely_code(path))
          files.insert(path.filename());
      }
    }
    for (const fs::path& file : files) {
      if (!is_program_file(file) && !is_header(file))
        data_.emplace(lower_case(file.native()), file);
    }
  }

  void find_missing_data() {
    std::set<std::string> held;
    for (const fs::path& file : chosen_.files) held.insert(lower_case(file.filename().native()));
    for (const fs::path& file : chosen_.files) {
      if (language_of(file) == Language::Other && !is_header(file)) continue;
      for (const std::string& text : folder_.text(file).strings()) {
        const std::string name = lower_case(fs::path(text).filename().native());
        if (looks_like_data(text) && text.find_first_of(" %{*") == npos && !held.contains(name)) {
          chosen_.missing.insert(text);
        }
      }
    }
  }

  // Any other data that it names could be anyone's, and without it the program would play worse.
  void keep_namesakes() {
    for (const std::string& text : folder_.text(main_.name).strings()) {
      const fs::path name = fs::path(text).lexically_normal();
      if (name != name.filename() || is_program_file(name) || is_header(name) ||
          !folder_.has_file(name) || !is_own(name)) {
        continue;
      }
      if (name.stem() == main_.name.stem()) {
        keep(name);
      } else if (looks_like_data(name) && !is_rarely_code(folder_.root() / name)) {
        throw Error(Error::BadData,
                    fmt::format("it names {}, which lies loose among the submissions and could be "
                                "anyone's; put the two in a folder of their own, or take that "
                                "file away if it is not this author's",
                                quote(name.native())));
      }
    }
  }

  // Where there are other players, nothing tells whose such a file is.
  void keep_composed_names(const SourceText& text) {
    const std::set<std::string> names = text.strings();
    const std::vector<std::string> patterns = text.name_patterns();
    for (const auto& [spelling, file] : data_) {
      const auto fits = [&, name = file.c_str()](const std::string& pattern) {
        return ::fnmatch(pattern.c_str(), name, 0) == 0;
      };
      if (names.contains(file) || std::ranges::none_of(patterns, fits) || !is_own(file)) continue;
      if (folder_.has_another_player(main_.name, recipes_)) {
        throw Error(Error::BadData,
                    fmt::format("it may put together the name {}, and there are other players "
                                "beside it; put it and its own files in a folder, and give the "
                                "folder",
                                quote(file.native())));
      }
      keep(file);
    }
  }

  void read_other_spelling(const std::string& name, const fs::path& place) {
    const auto found = data_.find(lower_case(place.native()));
    if (found == data_.end() || !place.has_extension() || folder_.has_file(place)) return;
    if (!is_own(found->second)) return;
    keep(found->second);
    for (const fs::path& spelling : {place, fs::path(name).lexically_normal()}) {
      std::error_code failure;
      const bool is_free = !fs::exists(fs::symlink_status(folder_.root() / spelling, failure)) &&
                           failure == std::errc::no_such_file_or_directory;
      if (is_free && *spelling.begin() != "..") chosen_.other_spellings[spelling] = found->second;
    }
  }

  void read_string_above(const std::string& name) {
    const fs::path rest = fs::path(name.substr(3)).lexically_normal();
    if (rest.empty() || rest.is_absolute() || rest.begin()->native().starts_with('.')) return;
    chosen_.above.insert(*rest.begin());
    if (reach_ == Reach::Folder) return;
    if (folder_.has_file(rest)) return read_string(rest);
    if (std::error_code absent; fs::is_regular_file(folder_.root() / name, absent)) {
      throw Error(Error::BadData, "it names " + quote(name) +
                                      ", which is not beside it; give the folder that holds both");
    }
  }

  // Brings back what was left out but is named anywhere, as in #include "build/table.h".
  void read_words(const fs::path& file) {
    const bool builds = is_build_file(file) || file == chosen_.build_file;
    for (const std::string& word : SourceText(folder_.root() / file).words()) {
      for (const fs::path& place : places(file, word)) {
        if (builds) keep_folder(place, /*with_files=*/true);
        if (builds) keep_folder(place.parent_path(), /*with_files=*/true);
        // A long list of words, as a book of openings is, must not cost a system call for each.
        const bool could_be_left_out = listed_.contains(place) || place.has_extension() ||
                                       place.has_parent_path() || word.starts_with('.') ||
                                       lower_case(word) == "readme";
        if (could_be_left_out && folder_.has_file(place) &&
            !(has_own_build() && is_build_product(folder_.root() / place))) {
          keep(place);
        }
      }
    }
  }

  void read_string(const fs::path& place) {
    if (!folder_.has_file(place)) {
      keep_folder(place, /*with_files=*/true);
      // As in "logs/debug.txt", or else "weights/%d.txt" and "weights/phase".
      return keep_folder(place.parent_path(),
                         place.native().find_first_of("%{*") != npos || !place.has_extension());
    }
    if (has_own_build() && is_build_product(folder_.root() / place)) return;
    if (is_own(place)) return keep(place);
    throw Error(
        Error::BadData,
        fmt::format("it names {}, which is hidden or belongs to another player or to the course; "
                    "put it and its own files in a folder, and give the folder",
                    quote(place.native())));
  }

  void keep_folder(const fs::path& place, bool with_files) {
    if (!folder_.has_folder(place) || !is_own(place)) return;
    chosen_.folders.insert(place);
    const auto is_rare = [&](const fs::path& part) {
      return is_rarely_code(folder_.root() / part) && !is_data_folder(folder_.root() / part);
    };
    if (!with_files || std::ranges::any_of(place, is_rare) || is_under(main_.name, place)) return;
    if (!listed_folders_.insert(place).second) return;
    for (const fs::path& file : folder_.list(place)) keep(file);
  }

  // Follows them through the headers too.
  void read_includes(const fs::path& source) {
    for (FileNames waiting{source}; !waiting.empty();) {
      const fs::path file = waiting.extract(waiting.begin()).value();
      for (const std::string& include : folder_.text(file).includes()) {
        const fs::path header = find_header(file, include);
        if (header.empty() || !included_.insert(header).second) continue;
        keep(header);
        waiting.insert(header);
        if (language_of(header) != Language::Cpp) compile_beside(header);
      }
    }
  }

  // board.cpp goes with board.h, even if it has a main function to try the board out.
  void compile_beside(const fs::path& header) {
    for (const fs::path& place : {header.parent_path(), main_.name.parent_path()}) {
      for (const char* extension : {".cpp", ".cc", ".cxx", ".c"}) {
        const fs::path source = place / header.filename().replace_extension(extension);
        if (folder_.has_file(source) && !main_.rivals.contains(source) && is_own(source)) {
          return compile(source);
        }
      }
    }
  }

  // Empty for the system's headers and the SDK's.
  fs::path find_header(const fs::path& file, const std::string& include) {
    const bool quoted = include.front() == '"';
    const fs::path name = include.substr(1);
    if (*name.begin() == "arbiter") return {};
    for (const fs::path& base : {file.parent_path(), fs::path()}) {
      fs::path place = (base / name).lexically_normal();
      if (quoted && folder_.has_file(place) && is_own(place)) return place;
    }
    FileNames found;
    for (const fs::path& listed : listed_) {
      if (("/" + listed.native()).ends_with("/" + name.native()) && !is_in_backup_folder(listed)) {
        found.insert(listed);
      }
    }
    if (reach_ == Reach::Beside && folder_.has_file("include" / name) && is_own("include" / name)) {
      found.insert("include" / name);
    }
    if (found.size() != 1) return {};
    const std::string& header = found.begin()->native();
    (quoted ? chosen_.quoted_headers : chosen_.bracketed_headers)
        .insert(header == name ? "." : header.substr(0, header.size() - name.native().size()));
    return header;
  }

  void read_imports(const fs::path& file, const SourceText& text) {
    for (const std::string& name : text.imported_names()) {
      if (name == "arbiter") continue;
      for (const fs::path& place : places(file, name)) {
        const fs::path module = place.native() + ".py";
        if (folder_.has_file(module) && is_own(module)) keep(module);
        keep_folder(place, /*with_files=*/true);
      }
    }
  }

  // Of two files with the same class, the one that is no backup and is nearer comes first.
  void find_java_classes() {
    std::vector<fs::path> files(listed_.begin(), listed_.end());
    if (reach_ == Reach::Beside) {
      for (const fs::path& path : fs::directory_iterator(folder_.root())) {
        files.push_back(path.filename());
      }
      std::ranges::sort(files);
    }
    std::ranges::stable_sort(files, {}, [&](const fs::path& file) {
      return std::pair(is_backup(file), !is_under(file, main_.name.parent_path()));
    });
    const Recipe& recipe = *main_.recipe;
    for (const fs::path& file : files) {
      if (language_of(file) != Language::Java || !folder_.has_file(file) || !is_own(file)) continue;
      if (!recipe.provided.empty() && fs::exists(recipe.provided / file.filename())) continue;
      const SourceText& text = folder_.text(file);
      for (const auto& found : text.top_level_classes()) {
        java_classes_[found.name].push_back({text.package(), file});
      }
    }
  }

  void read_classes(const SourceText& text) {
    const std::set<std::string> identifiers = text.identifiers();
    const std::string package = text.package();
    const auto is_named = [&](std::string_view part) {
      return identifiers.contains(std::string(part));
    };
    for (const std::string& name : identifiers) {
      const auto declared = java_classes_.find(name);
      if (declared == java_classes_.end()) continue;
      for (const JavaClass& found : declared->second) {
        const bool visible =
            found.package == package ||
            (!found.package.empty() && std::ranges::all_of(split(found.package, "."), is_named));
        if (visible && !compiled_classes_.contains({found.package, name})) compile(found.file);
      }
    }
  }

  static constexpr auto npos = std::string::npos;

  AuthorFolder& folder_;
  const MainFile& main_;
  const std::vector<Recipe>& recipes_;
  Reach reach_;
  CppSources cpp_sources_;

  EntryFiles chosen_;
  std::uintmax_t bytes_ = 0;
  FileNames listed_;                      // the whole folder, if all of it is the author's
  std::map<std::string, fs::path> data_;  // by its name in lower case
  FileNames listed_folders_;
  FileNames unread_;
  FileNames included_;
  std::map<std::string, std::vector<JavaClass>> java_classes_;
  std::set<std::pair<std::string, std::string>> compiled_classes_;  // package and name
};

}  // namespace

// A header of the author's never hides the system's <name>.
std::vector<std::string> EntryFiles::include_flags(const fs::path& root) const {
  std::vector<std::string> flags;
  for (const fs::path& folder : quoted_headers)
    flags.push_back("-iquote" + (root / folder).native());
  for (const fs::path& folder : bracketed_headers) {
    flags.push_back("-idirafter" + (root / folder).native());
  }
  return flags;
}

EntryFiles choose_files(AuthorFolder& folder, const MainFile& main,
                        const std::vector<Recipe>& recipes, Reach reach, CppSources cpp_sources) {
  return FileChooser(folder, main, recipes, reach, cpp_sources).choose();
}

}  // namespace arbiter::tournament
