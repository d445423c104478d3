#include "course/server_line.hpp"

#include <algorithm>

#include <arbiter/text.hpp>

#include "course/command.hpp"

namespace arbiter::course {
namespace {

bool is_server_word(std::string_view word) {
  return word == "ok" || word == "illegal" || word == "white" || word == "black" ||
         looks_like_move(word);
}

}  // namespace

bool looks_like_move(std::string_view word) {
  return word.size() >= 2 && word.size() <= 3 && word[0] >= 'a' && word[0] <= 'z' &&
         parse_number<unsigned>(word.substr(1));
}

ServerLine parse_server_line(std::string_view line) {
  ServerLine parsed{.comment = comment_in(line)};
  const std::string text = lower_case(without_comment(line));
  const std::vector<std::string_view> words = split(text, " \t>");
  if (text.starts_with("welcome")) {
    parsed.words = {"welcome"};
  } else if (text.starts_with("illegal") || text.starts_with("invalid")) {
    parsed.words = {"illegal"};
  } else if (const auto square = parse_square(words)) {
    parsed.words = {to_string(*square)};
  } else if (std::ranges::all_of(words, is_server_word)) {
    parsed.words.assign(words.begin(), words.end());
  } else {
    parsed.other_text = without_comment(line);
    const std::vector<std::string_view> parts = split(text, " \t:.!");
    if (!parts.empty()) parsed.last_square = Square::parse(parts.back());
  }
  return parsed;
}

}  // namespace arbiter::course
