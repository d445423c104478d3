#include "entries/source_kinds.hpp"

#include <algorithm>
#include <array>
#include <fstream>

#include <fmt/format.h>
#include <re2/re2.h>

#include <arbiter/text.hpp>

#include "entries/archive.hpp"
#include "entries/compile.hpp"
#include "files/descriptor.hpp"

namespace arbiter::tournament {
namespace {

namespace fs = std::filesystem;

const std::string backup_words =
    "old|older|backups?|bak|copy|orig|archive|archived|unused|previous|deprecated";

bool is_among(const fs::path& part, std::string_view words) {
  return std::ranges::count(split(words), lower_case(part.native())) > 0;
}

// A word ends at what is no letter, and where a capital follows a small letter.
bool has_word(const fs::path& name, const RE2& words) {
  static const RE2 capital("([a-z])([A-Z])", RE2::Latin1);
  std::string text = name;
  RE2::GlobalReplace(&text, capital, "\\1 \\2");
  return RE2::PartialMatch(" " + lower_case(text) + " ", words);
}

// In ELF or Mach-O.
bool is_machine_code(const fs::path& file) {
  std::array<char, 4> start{};
  std::ifstream(file, std::ios::binary).read(start.data(), start.size());
  const std::string_view magic(start.data(), start.size());
  return magic == "\177ELF" || magic == "\xcf\xfa\xed\xfe";
}

}  // namespace

Language language_of(const fs::path& file) {
  if (is_source_file(file)) return Language::Cpp;
  if (is_among(file.extension(), ".py")) return Language::Python;
  return is_among(file.extension(), ".java") ? Language::Java : Language::Other;
}

bool is_header(const fs::path& file) {
  return is_among(file.extension(), ".h .hpp .hh .hxx .inc .inl .ipp .tpp");
}

bool is_code(const fs::path& path) {
  return language_of(path) != Language::Other || is_library(path);
}

bool is_library(const fs::path& path) { return lower_case(path.extension().native()) == ".so"; }

bool is_program_file(const fs::path& file) { return is_code(file) || is_archive(file); }

bool is_cmake_file(const fs::path& file) { return is_among(file.filename(), "cmakelists.txt"); }

bool is_build_file(const fs::path& file) {
  return is_cmake_file(file) || is_among(file.filename(), "makefile gnumakefile");
}

bool is_shell_script(const fs::path& file) {
  return is_among(file.extension(), ".sh .bash .zsh .command") || is_windows_script(file);
}

bool is_windows_script(const fs::path& file) {
  return is_among(file.extension(), ".bat .cmd .ps1");
}

bool is_hidden(const fs::path& path) {
  return path.filename().native().starts_with('.') || path.filename() == "__MACOSX";
}

bool is_data_folder(const fs::path& path) {
  std::error_code absent;
  return path.extension() == ".data" && fs::is_directory(fs::symlink_status(path, absent));
}

bool is_build_product(const fs::path& path) {
  std::error_code absent;
  return is_among(path.filename(), "cmakecache.txt cmakefiles cmake_install.cmake __pycache__") ||
         is_among(path.extension(), ".o .d .gch .so .dylib .dll .exe .dsym .class .pyc") ||
         (fs::is_regular_file(path, absent) && is_machine_code(path));
}

bool is_rarely_code(const fs::path& path) {
  static const RE2 write_up(R"((readme|license|write[-_ ]?up|report)(\.txt)?)", RE2::Latin1);
  const std::string name = lower_case(path.filename().native());
  std::error_code absent;
  const auto holds = [&](const char* file) { return fs::exists(path / file, absent); };
  return is_hidden(path) || is_archive(path) || RE2::FullMatch(name, write_up) ||
         is_among(name, "build node_modules thumbs.db desktop.ini") ||
         is_among(path.extension(),
                  ".md .pdf .doc .docx .odt .rtf .tex .pages .pptx .ipynb .png .jpg .jpeg .iml") ||
         is_data_folder(path) || is_build_product(path) || holds("pyvenv.cfg") ||
         (holds("CMakeCache.txt") && !holds("CMakeLists.txt"));
}

std::vector<fs::path> visible_files(const fs::path& folder) {
  constexpr std::size_t max_files_in_a_folder = 10'000;
  std::vector<fs::path> files;
  std::error_code failure;
  for (fs::directory_iterator file(folder, failure), end; !failure && file != end;
       file.increment(failure)) {
    if (!is_hidden(file->path())) files.push_back(file->path());
    if (files.size() > max_files_in_a_folder) {
      throw Error(Error::OverLimit, fmt::format("{} holds over {} files", quote(folder.native()),
                                                max_files_in_a_folder));
    }
  }
  if (failure) throw system_failure("cannot read " + quote(folder.native()), failure.value());
  std::ranges::sort(files);
  return files;
}

bool looks_like_a_backup(const fs::path& name) {
  static const RE2 words("[^a-z](" + backup_words + ")[^a-z]", RE2::Latin1);
  static const RE2 numbered(R"(\(\d+\))", RE2::Latin1);
  return has_word(name, words) || RE2::PartialMatch(name.native(), numbered);
}

bool looks_like_a_test(const fs::path& name) {
  static const RE2 words("[^a-z](tests?|testing|unittests?)[^a-z]", RE2::Latin1);
  return has_word(name, words);
}

bool looks_like_data(const fs::path& name) {
  static const RE2 logs("[^a-z](logs?|debug|out|output|trace|dump|stats|tmp|temp)[^a-z]",
                        RE2::Latin1);
  return is_among(name.extension(),
                  ".txt .csv .tsv .json .yaml .yml .xml .cfg .ini .dat .data .bin .book .weights "
                  ".model .nn .npy .npz .pkl .pickle .p .pt .pth .h5 .onnx .ser .gz") &&
         !has_word(name, logs);
}

bool looks_like_an_example(const fs::path& name) {
  static const RE2 words("[^a-z](examples?|samples?|template|starter|skeleton|demo)[^a-z]",
                         RE2::Latin1);
  return has_word(name, words);
}

fs::path without_backup_words(const fs::path& name) {
  static const RE2 words(
      R"((?i)^(copy of |old[-_ ]?)|([-_ .]*()" + backup_words + R"()[-_ ]?\d*| ?\(\d+\))+$)",
      RE2::Latin1);
  std::string stem = name.stem();
  RE2::GlobalReplace(&stem, words, "");
  return name.parent_path() / (stem + name.extension().native());
}

}  // namespace arbiter::tournament
