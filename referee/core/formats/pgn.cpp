// Othello PGN: tags such as [Black "Ada"], then numbered pairs of moves.
#include <algorithm>
#include <array>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "formats/codecs.hpp"
#include "formats/lines.hpp"
#include "formats/move_list.hpp"

namespace arbiter::formats {
namespace {

constexpr std::string_view tag_letters =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";

// The name of the tag that starts `text`. Empty if none does.
std::string_view tag_name(std::string_view text) {
  if (!text.starts_with('[')) return {};
  text = trim(text.substr(1));
  return text.substr(0, text.find_first_not_of(tag_letters));
}

// Takes one tag off the front of `text`. A quote that is not escaped is forgiven inside a value.
void read_tag(std::string_view& text, Scoresheet& sheet) {
  constexpr std::size_t room = 8 * longest_tag;
  const std::string_view line = text.substr(0, text.substr(0, room).find('\n')).substr(0, room);
  const std::string_view name = tag_name(line);
  std::string_view rest = trim(line.substr(line.find(name) + name.size()));
  std::string value;
  for (std::size_t at = 1; rest.starts_with('"') && at < rest.size(); ++at) {
    const std::string_view after = rest.substr(at + 1);
    if (rest[at] == '"' && trim(after).starts_with(']')) {
      sheet.add_tag(name, value);
      text = trim(text.substr(after.data() - text.data() + after.find(']') + 1));
      return;
    }
    if (rest[at] == '\\' && (after.starts_with('"') || after.starts_with('\\'))) ++at;
    value += rest[at];
  }
  throw Error(Error::BadData, quote(line) + " is not a tag like [Black \"Ada\"]");
}

std::string_view after_comments(std::string_view text) {
  while (text.starts_with('{') || text.starts_with(';')) {
    const auto end = text.find(text.front() == '{' ? '}' : '\n');
    if (end == std::string_view::npos) break;
    text = trim(text.substr(end + 1));
  }
  return text;
}

// Without {comments}, comments from ; to the end of a line, (variations) and glyphs such as $2.
std::string main_line(std::string_view text) {
  std::string moves;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    char c = ' ';
    switch (text[at]) {
      case '{':
        at = text.find('}', at);
        break;
      case ';':
        at = std::min(text.find('\n', at), text.size());
        break;
      case '$':
        at = std::min(text.find_first_not_of("0123456789", at + 1), text.size()) - 1;
        break;
      case '(':
        ++depth;
        break;
      case ')':
        --depth;
        break;
      default:
        c = text[at];
    }
    if (at == std::string_view::npos) throw Error(Error::BadData, "a comment's { is never closed");
    if (depth < 0) break;
    if (depth == 0) moves += c;
  }
  if (depth != 0) throw Error(Error::BadData, "its ( and ) do not match");
  return moves;
}

v1::GameRecord parse_pgn(std::string_view text) {
  Scoresheet sheet;
  for (; !tag_name(text).empty(); text = after_comments(text)) read_tag(text, sheet);
  if (sheet.tags.contains("FEN")) {
    throw Error(Error::BadData, "it has a FEN tag, and only the standard start can be read");
  }
  read_move_list(main_line(text), sheet);
  return record_of(std::move(sheet));
}

std::string tag_line(std::string_view name, std::string_view value) {
  std::string line = fmt::format("[{} \"", name);
  for (const char c : tag_text(value)) {
    if (c == '"' || c == '\\') line += '\\';
    line += c;
  }
  return line + "\"]\n";
}

}  // namespace

void read_pgn(std::istream& input, const OnFound& on_found) {
  std::string text;
  std::int64_t first_line = 0;
  bool has_moves = false;
  std::size_t skipped = 0;
  const auto end_game = [&] {
    if (!text.empty()) on_found(first_line, [&] { return parse_pgn(text); });
    text.clear();
    has_moves = false;
  };
  read_lines(input, [&](std::int64_t number, std::string_view line) {
    if (line.starts_with('%') || line.starts_with('#') || line.starts_with(';')) return;
    const std::string name = lower_case(tag_name(line));
    if (text.empty() && name.empty() && is_title(line)) return skip_title(skipped, line);
    // A game with no moves ends where its first tag comes again.
    if (!name.empty() && (has_moves || name == lower_case(tag_name(text)))) end_game();
    if (text.empty()) first_line = number;
    append_line(text, number, line);
    const auto after_tags =
        name.empty() ? line : line.substr(std::min(line.rfind(']'), line.size() - 1) + 1);
    has_moves = has_moves || !is_title(after_tags);
  });
  end_game();
}

std::string write_pgn(const v1::GameRecord& record) {
  constexpr std::array<std::string_view, 5> always{"Event", "Date", "Black", "White", "Result"};
  const Scoresheet sheet = scoresheet_of(record);
  std::string text;
  for (const std::string_view name : always) text += tag_line(name, sheet.tag(name));
  for (const auto& [name, value] : sheet.tags) {
    const bool fits = !name.empty() && name.find_first_not_of(tag_letters) == std::string::npos;
    if (fits && std::ranges::count(always, name) == 0) text += tag_line(name, value);
  }
  int count = 0;
  for (const WrittenMove& move : sheet.moves) {
    if (move.text == "pass") continue;
    const std::string square = upper_case(move.text);
    text += ++count % 2 == 1 ? fmt::format("{}. {}", (count + 1) / 2, square) : " " + square + "\n";
  }
  return text + (count % 2 == 1 ? "\n\n" : "\n");
}

}  // namespace arbiter::formats
