#include "formats/move_list.hpp"

#include <algorithm>

#include <arbiter/reversi/square.hpp>
#include <arbiter/text.hpp>

namespace arbiter::formats {
namespace {

// Spreadsheets add quotes and commas, web pages no-break spaces, and commentators ! and ?.
constexpr std::string_view move_separators = " \t\n\f\v,;\"!?\xc2\xa0";

bool starts_with_square(std::string_view text) {
  return reversi::Square::parse(text.substr(0, 2)).has_value();
}

// A square, or a slip for one such as "z9".
bool starts_like_square(std::string_view text) {
  return text.size() > 1 && text[0] >= 'A' && text[1] >= '0' && text[1] <= '9';
}

// The length of the move, or of the slip, that starts `word`.
std::size_t move_length(std::string_view word) {
  if (starts_like_square(word)) return 2;
  for (const std::string_view pass : {"pass", "pa", "ps", "--"}) {
    if (lower_case(word.substr(0, pass.size())) == pass) return pass.size();
  }
  return word.size();
}

// "12. f5" and "12...f5" lose their "12." and "12...".
std::string_view without_number(std::string_view word) {
  const auto dot = word.find_first_not_of("0123456789");
  if (dot == std::string_view::npos || word[dot] != '.') return word;
  return word.substr(std::min(word.find_first_not_of('.', dot), word.size()));
}

void add_word(std::string_view word, Scoresheet& sheet) {
  word = without_number(word);
  while (!word.empty()) {
    if (word.starts_with('-') && !word.starts_with("--") && word.size() > 1) word.remove_prefix(1);
    const std::size_t length = move_length(word);
    sheet.add_move({std::string(word.substr(0, length))});
    word.remove_prefix(length);
  }
}

}  // namespace

void read_move_list(std::string_view text, Scoresheet& sheet) {
  auto words = split(text, move_separators);
  if (!words.empty() && (words.back() == "*" || Score::parse(words.back()))) {
    sheet.tags.emplace("Result", words.back());
    words.pop_back();
  }
  for (const std::string_view word : words) add_word(word, sheet);
}

bool is_title(std::string_view line) {
  std::string letters;
  for (const std::string_view word : split(line.substr(0, longest_tag), move_separators)) {
    letters += without_number(word);
  }
  if (starts_like_square(letters)) return false;
  for (std::string_view rest = letters; rest.size() >= 4; rest.remove_prefix(1)) {
    if (starts_with_square(rest) && starts_with_square(rest.substr(2))) return false;
  }
  return true;
}

}  // namespace arbiter::formats
