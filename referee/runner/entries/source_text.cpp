#include "entries/source_text.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include <re2/re2.h>

#include <arbiter/text.hpp>

#include "entries/source_kinds.hpp"
#include "errors/catch_error.hpp"
#include "files/file_tree.hpp"
#include "files/files.hpp"
#include "text/encoding.hpp"

namespace arbiter::tournament {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_text = std::size_t{16} << 20U;

// Here and in the lexers, what is never closed runs on to the end of its line or of the text.
// Otherwise each later match would look through all the rest again.
const std::string any_string = R"("(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?)";

std::string bytes_of_text(const fs::path& file) {
  return fs::file_size(file) > largest_text ? "" : read_file(file, max_tree_bytes);
}

std::string text_if_any(const fs::path& file) {
  const bool is_written = language_of(file) != Language::Other || is_build_file(file);
  std::string text = is_written ? read_source_code(file) : bytes_of_text(file);
  if (text.find('\0') != std::string::npos) return {};
  return text;
}

// Finds the next comment, as its first group, or the next string. Null for a file of data. A long
// string in Python is most often a comment, and a quote in a C++ number separates its digits.
const RE2* lexer_for(const fs::path& name) {
  static const std::string comments = R"((?s)(//[^\n]*|/\*.*?(?:\*/|$))|)";
  static const RE2 cpp(
      comments + R"re(\b(?:u8|[uUL])?R"\(.*?(?:\)"|$)|\b\d[\w']*'\w+|)re" + any_string,
      RE2::Latin1);
  static const RE2 java(comments + R"(""".*?"""|)" + any_string, RE2::Latin1);
  static const RE2 python(R"((?s)(#[^\n]*|""".*?"""|'''.*?''')|)" + any_string, RE2::Latin1);
  static const RE2 make(R"((#[^\n]*))", RE2::Latin1);
  const Language language = language_of(name);
  if (language == Language::Cpp || is_header(name)) return &cpp;
  if (language == Language::Java) return &java;
  if (language == Language::Python) return &python;
  return is_build_file(name) ? &make : nullptr;
}

void blank_out(std::string& text, std::size_t start, std::size_t end) {
  std::replace_if(&text[start], &text[end], [](char c) { return c != '\n'; }, ' ');
}

// Calls `use` with the first group of each match.
template <typename Use>
void for_each_match(std::string_view text, const RE2& pattern, const Use& use) {
  re2::StringPiece rest(text.data(), text.size());
  for (re2::StringPiece group; RE2::FindAndConsume(&rest, pattern, &group);) {
    use(std::string_view(group.data(), group.size()));
  }
}

std::vector<std::string> find_all(std::string_view text, const RE2& pattern) {
  std::vector<std::string> found;
  for_each_match(text, pattern, [&](std::string_view group) { found.emplace_back(group); });
  return found;
}

// Most words of a large table are numbers, which are quickly passed over here.
void add_names(std::set<std::string>& names, std::string_view text, std::string_view separators,
               bool only_paths = false) {
  const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0; };
  for (const std::string_view word : split(text, separators)) {
    if (only_paths && word.find_first_of("./") == std::string_view::npos) continue;
    if (word.size() <= max_tree_path_bytes && std::ranges::count_if(word, is_letter) >= 2) {
      names.emplace(word);
    }
  }
}

std::set<std::string> identifiers_in(std::string_view text) {
  static const RE2 identifier(R"(([A-Za-z_\x80-\xff][\w\x80-\xff]*))", RE2::Latin1);
  std::set<std::string> found;
  for_each_match(text, identifier, [&](std::string_view name) { found.emplace(name); });
  return found;
}

}  // namespace

std::string read_source_code(const fs::path& file) {
  std::string text = bytes_of_text(file);
  if (catch_error([&] { text = normalize_text(text); })) text = printable(text, "\t\n\r\f");
  return text;
}

SourceText::SourceText(const fs::path& file) : SourceText(text_if_any(file), file) {}

SourceText::SourceText(std::string text, const fs::path& name)
    : text_(std::move(text)), code_(text_), bare_(text_) {
  const RE2* lexer = lexer_for(name);
  std::array<re2::StringPiece, 2> match;
  for (std::size_t end = 0; lexer != nullptr && lexer->Match(text_, end, text_.size(),
                                                             RE2::UNANCHORED, match.data(), 2);) {
    const auto start = static_cast<std::size_t>(match[0].data() - text_.data());
    end = start + match[0].size();
    if (!match[1].empty()) blank_out(code_, start, end);
    blank_out(bare_, start, end);
  }
}

bool SourceText::matches(const std::string& pattern) const {
  return RE2::PartialMatch(code_, RE2(pattern, RE2::Latin1));
}

std::set<std::string> SourceText::strings() const {
  static const RE2 string("(" + any_string + ")", RE2::Latin1);
  std::set<std::string> names;
  for_each_match(code_, string, [&](std::string_view found) {
    if (found.size() > 1 && found.back() == found.front()) found.remove_suffix(1);
    add_names(names, found.substr(1), "\"\\");
  });
  return names;
}

std::set<std::string> SourceText::words(bool only_paths) const {
  std::set<std::string> names;
  add_names(names, text_, "\"\\\n", only_paths);
  add_names(names, text_, "\"'\\\n\r\t (),=:<>{}", only_paths);
  return names;
}

std::vector<std::string> SourceText::name_patterns() const {
  static const RE2 with_extension(R"(["'](?:\./)?([^"'\n/]*\.[A-Za-z]\w*)["'])", RE2::Latin1);
  static const RE2 blank(R"(%[\d.]*[a-z]+|\{[^}]*\})", RE2::Latin1);
  std::vector<std::string> patterns;
  for (std::string& name : find_all(code_, with_extension)) {
    if (name.size() > max_tree_path_bytes) continue;
    RE2::GlobalReplace(&name, blank, "*");
    if (name.find_first_of("._-") == 0) name.insert(name.begin(), '*');
    if (name.find('*') != std::string::npos) patterns.push_back(name);
  }
  return patterns;
}

std::set<std::string> SourceText::identifiers() const { return identifiers_in(code_); }

std::vector<std::string> SourceText::includes() const {
  static const RE2 include(R"((?m)^[ \t]*#[ \t]*include[ \t]*(["<][^">\n]+))", RE2::Latin1);
  return find_all(code_, include);
}

bool SourceText::always_defines_main() const {
  static const RE2 token(R"((?m)(^[ \t]*#[ \t]*(?:if|endif)|\b(?:int|void|auto)\s+main\s*\())",
                         RE2::Latin1);
  int conditions = 0;
  for (const std::string& found : find_all(bare_, token)) {
    if (!found.ends_with('(')) {
      conditions += found.ends_with("endif") ? -1 : 1;
    } else if (conditions == 0) {
      return true;
    }
  }
  return false;
}

std::set<std::string> SourceText::imported_names() const {
  static const RE2 statement(R"((?m)^(.*import(?:\s*\([^)]*|.*)))", RE2::Latin1);
  return identifiers_in(join(find_all(code_, statement), " "));
}

std::string SourceText::package() const {
  static const RE2 statement(R"(\bpackage\s+([^\s;]+)\s*;)", RE2::Latin1);
  std::string name;
  RE2::PartialMatch(bare_, statement, &name);
  return name.substr(0, max_tree_path_bytes);
}

std::vector<SourceText::JavaClass> SourceText::top_level_classes() const {
  static const RE2 token(R"(([{}]|\bpublic\b|\b(?:class|interface|enum|record)\s+([^\s<({}]+)))",
                         RE2::Latin1);
  std::vector<JavaClass> classes;
  re2::StringPiece rest(bare_);
  int depth = 0;
  bool is_public = false;
  for (std::string found, name; RE2::FindAndConsume(&rest, token, &found, &name);) {
    if (depth == 0 && !name.empty()) {
      classes.push_back({name, is_public, bare_.size() - rest.size() - found.size()});
    }
    depth += static_cast<int>(found == "{") - static_cast<int>(found == "}");
    is_public = found == "public";
  }
  return classes;
}

std::string SourceText::class_with(const std::string& pattern) const {
  re2::StringPiece rest(code_);
  if (!RE2::FindAndConsume(&rest, RE2(pattern, RE2::Latin1))) return {};
  std::string name;
  for (const JavaClass& found : top_level_classes()) {
    if (name.empty() || found.offset < code_.size() - rest.size()) name = found.name;
  }
  return name.empty() || package().empty() ? name : package() + "." + name;
}

}  // namespace arbiter::tournament
