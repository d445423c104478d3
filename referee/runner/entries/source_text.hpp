// What a source file's text says about the other files that it needs. This is a reading by
// patterns, with no preprocessor, and errs towards naming too much.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace arbiter::tournament {

// As UTF-8. A compiler takes a comment in any encoding, so a byte that has no meaning is spelled
// out as \xNN, and is no error. Empty for a file that is too large to be written by hand.
std::string read_source_code(const std::filesystem::path& file);

class SourceText {
 public:
  // A file that is no text, or is too large for read_source_code, is taken to be empty.
  explicit SourceText(const std::filesystem::path& file);
  // The extension of `name` says how comments are written.
  SourceText(std::string text, const std::filesystem::path& name);

  [[nodiscard]] std::size_t size() const { return text_.size(); }

  // Whether the text without its comments matches an RE2 expression.
  [[nodiscard]] bool matches(const std::string& pattern) const;

  // What might be the name of a file, such as a word between quotes. `words` also has those in
  // comments and outside quotes, as in the argument of a macro or in a Makefile. A path has a
  // dot or a slash.
  [[nodiscard]] std::set<std::string> strings() const;
  [[nodiscard]] std::set<std::string> words(bool only_paths = false) const;
  [[nodiscard]] std::set<std::string> identifiers() const;
  // Shell patterns for the names that the code may put together, as "w%d.txt", f"w{n}.txt" and
  // "w" + n + ".txt" do.
  [[nodiscard]] std::vector<std::string> name_patterns() const;

  // C++. Each include keeps its opening quote or angle bracket.
  [[nodiscard]] std::vector<std::string> includes() const;
  [[nodiscard]] bool always_defines_main() const;

  // Python: each name in an import statement.
  [[nodiscard]] std::set<std::string> imported_names() const;

  // Java.
  struct JavaClass {
    std::string name;
    bool is_public = false;
    std::size_t offset = 0;
  };
  [[nodiscard]] std::string package() const;
  [[nodiscard]] std::vector<JavaClass> top_level_classes() const;
  // The top-level class in which `pattern` first matches, with its package. Empty if none does.
  [[nodiscard]] std::string class_with(const std::string& pattern) const;

 private:
  // All three have the same length.
  std::string text_;
  std::string code_;  // with spaces for its comments
  std::string bare_;  // and for its strings
};

}  // namespace arbiter::tournament
