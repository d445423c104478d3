#include "entries/entry_files.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "entries/data_chooser.hpp"
#include "entries/file_choice.hpp"

namespace arbiter::tournament {
namespace {

namespace fs = std::filesystem;

// Each is built into a file of its own.
void require_few_classes(std::size_t count) {
  if (count <= max_tree_entries) return;
  throw Error(Error::OverLimit, fmt::format("it has over {} classes", max_tree_entries));
}

// Starts from the files that are surely the entry's, and adds the code that they include, import or
// use.
class CodeChooser {
 public:
  CodeChooser(FileChoice& choice, CppSources cpp_sources)
      : choice_(choice),
        folder_(choice.folder),
        main_(choice.main),
        chosen_(choice.chosen),
        cpp_sources_(cpp_sources) {}

  void begin() {
    if (choice_.language() == Language::Java) find_java_classes();
    compile(main_.name);
    if (!chosen_.build_file.empty()) choice_.keep(chosen_.build_file);
    for (const fs::path& file : choice_.listed) {
      by_file_name_.emplace(file.filename(), file);
      if (is_compiled_unasked(file)) compile(file);
      if (is_kept_unasked(file)) choice_.keep(file);
    }
  }

  void read(const fs::path& file, const SourceText& text) {
    const Language language = choice_.language();
    if (language == Language::Cpp && chosen_.sources.contains(file)) read_includes(file);
    if (language == Language::Python) read_imports(file, text);
    if (language == Language::Java && chosen_.sources.contains(file)) read_classes(text);
  }

  void finish() {
    if (cpp_sources_ != CppSources::All) {
      for (const fs::path& file : included_) chosen_.sources.erase(file);
    }
    for (const fs::path& file : choice_.listed) {
      if (language_of(file) == choice_.language() && !chosen_.files.contains(file)) {
        chosen_.unused.insert(file);
      }
    }
  }

 private:
  using ClassName = std::pair<std::string, std::string>;  // its package, and its own name

  struct JavaClass {
    std::string package;
    fs::path file;
  };

  // In a folder such as old/, or in one that has another version of the main file.
  [[nodiscard]] bool is_in_backup_folder(const fs::path& file) const {
    const auto holds_only_it = [&](const fs::path& place) {
      return is_under(file, place) && !is_under(main_.name, place);
    };
    fs::path place;
    for (const fs::path& part : file.parent_path()) {
      if (place /= part; looks_like_a_backup(part) && holds_only_it(place)) return true;
    }
    return !choice_.has_own_build() &&
           std::ranges::any_of(main_.rivals, [&](const fs::path& rival) {
             return rival.filename() == main_.name.filename() && holds_only_it(rival.parent_path());
           });
  }

  [[nodiscard]] bool is_backup(const fs::path& file) const {
    const fs::path original = without_backup_words(file);
    return main_.rivals.contains(file) || is_in_backup_folder(file) ||
           (original != file && choice_.listed.contains(original));
  }

  bool is_compiled_unasked(const fs::path& file) {
    if (choice_.language() != Language::Cpp || language_of(file) != Language::Cpp) return false;
    if (fs::is_symlink(folder_.root() / file)) return false;
    if (cpp_sources_ == CppSources::All) return true;
    if (is_backup(file)) return false;
    const fs::path twin = main_.name.parent_path() / file.filename();
    return cpp_sources_ == CppSources::AllButBackups ||
           !((twin != file && choice_.listed.contains(twin)) || is_test(file) ||
             folder_.text(file).always_defines_main());
  }

  [[nodiscard]] bool is_test(const fs::path& file) const {
    return looks_like_a_test(file.lexically_relative(main_.name.parent_path() / "."));
  }

  // A program may put a file's name together, so all data is kept, and all that Python may import.
  [[nodiscard]] bool is_kept_unasked(const fs::path& file) const {
    if (choice_.has_own_build()) return !is_in_backup_folder(file);
    const Language own = language_of(file);
    if (own == Language::Other) return !is_in_backup_folder(file) && !is_build_file(file);
    return own == Language::Python && choice_.language() == own && !is_backup(file) &&
           !is_test(file);
  }

  void compile(const fs::path& file) {
    choice_.keep(file);
    if (!chosen_.sources.insert(file).second) return;
    choice_.unread.insert(file);
    if (choice_.language() != Language::Java) return;
    for (const auto& [package, name] : classes_in(file)) compiled_classes_.emplace(package, name);
  }

  std::vector<ClassName> classes_in(const fs::path& file) {
    const SourceText text = folder_.text(file);
    const std::string package = text.package();
    std::vector<ClassName> classes;
    for (const auto& found : text.top_level_classes()) {
      require_few_classes(classes.size() + 1);
      classes.emplace_back(package, found.name);
    }
    return classes;
  }

  // Follows them through the headers too.
  void read_includes(const fs::path& source) {
    for (FileNames waiting{source}; !waiting.empty();) {
      const fs::path file = waiting.extract(waiting.begin()).value();
      for (const std::string& include : folder_.text(file).includes()) {
        const fs::path header = find_header(file, include);
        if (header.empty() || !included_.insert(header).second) continue;
        choice_.keep(header);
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
        if (folder_.has_file(source) && !main_.rivals.contains(source) && choice_.is_own(source)) {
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
      if (quoted && folder_.has_file(place) && choice_.is_own(place)) return place;
    }
    FileNames found;
    for (auto [each, end] = by_file_name_.equal_range(name.filename()); each != end; ++each) {
      const fs::path& listed = each->second;
      if (("/" + listed.native()).ends_with("/" + name.native()) && !is_in_backup_folder(listed)) {
        found.insert(listed);
      }
    }
    if (choice_.reach == Reach::Beside && folder_.has_file("include" / name) &&
        choice_.is_own("include" / name)) {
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
      for (const fs::path& place : choice_.places(file, name)) {
        const fs::path module = place.native() + ".py";
        if (folder_.has_file(module) && choice_.is_own(module)) choice_.keep(module);
        choice_.keep_folder(place, /*with_files=*/true);
      }
    }
  }

  // Of two files with the same class, the one that is no backup and is nearer comes first.
  void find_java_classes() {
    std::vector<fs::path> files(choice_.listed.begin(), choice_.listed.end());
    if (choice_.reach == Reach::Beside) {
      for (const fs::path& path : fs::directory_iterator(folder_.root())) {
        files.push_back(path.filename());
      }
      std::ranges::sort(files);
    }
    std::ranges::stable_sort(files, {}, [&](const fs::path& file) {
      return std::pair(is_backup(file), !is_under(file, main_.name.parent_path()));
    });
    const Recipe& recipe = *main_.recipe;
    std::size_t count = 0;
    for (const fs::path& file : files) {
      if (language_of(file) != Language::Java || !folder_.has_file(file) || !choice_.is_own(file))
        continue;
      if (!recipe.provided.empty() && fs::exists(recipe.provided / file.filename())) continue;
      for (const auto& [package, name] : classes_in(file)) {
        require_few_classes(++count);
        java_classes_[name].push_back({package, file});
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

  FileChoice& choice_;
  AuthorFolder& folder_;
  const MainFile& main_;
  EntryFiles& chosen_;
  CppSources cpp_sources_;

  std::multimap<fs::path, fs::path> by_file_name_;  // the listed files
  FileNames included_;
  std::map<std::string, std::vector<JavaClass>> java_classes_;
  std::set<ClassName> compiled_classes_;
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
  FileChoice choice{folder, main, recipes, reach};
  if (reach == Reach::Folder) {
    choice.listed = folder.list();
    if (choice.language() == Language::Cpp)
      choice.chosen.build_file = build_file_for(folder, main.name);
  }
  CodeChooser code(choice, cpp_sources);
  DataChooser data(choice);
  code.begin();
  while (reach != Reach::Alone && !choice.unread.empty()) {
    const fs::path file = choice.unread.extract(choice.unread.begin()).value();
    if (reach == Reach::Folder) data.read_words(file);
    if (language_of(file) == Language::Other && !is_header(file)) continue;
    const SourceText text = folder.text(file);
    code.read(file, text);
    data.read_strings(file, text);
  }
  if (reach == Reach::Alone) data.keep_namesakes();
  code.finish();
  data.note_missing_data();
  return std::move(choice.chosen);
}

}  // namespace arbiter::tournament
