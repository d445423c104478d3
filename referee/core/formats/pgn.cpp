// Othello PGN: tags such as [Black "Ada"], then numbered pairs of moves.
#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/reversi/square.hpp>
#include <arbiter/text.hpp>

#include "formats/codecs.hpp"
#include "formats/lines.hpp"
#include "formats/scoresheet.hpp"
#include "game/move_report.hpp"
#include "notation/moves.hpp"
#include "notation/positions.hpp"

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

struct TagText {
  std::string value;
  std::size_t length = 0;  // of the whole tag
};

// The tag that starts `text`, unless it is malformed. A quote that is not escaped is forgiven
// inside a value.
std::optional<TagText> scan_tag(std::string_view text) {
  text = text.substr(0, 8 * max_tag_bytes);
  const std::string_view line = text.substr(0, text.find('\n'));
  const std::string_view name = tag_name(line);
  const std::string_view rest = trim(line.substr(line.find(name) + name.size()));
  TagText tag;
  for (std::size_t at = 1; !name.empty() && rest.starts_with('"') && at < rest.size(); ++at) {
    const std::string_view after = rest.substr(at + 1);
    if (rest[at] == '"' && trim(after).starts_with(']')) {
      tag.length = static_cast<std::size_t>(after.data() - line.data()) + after.find(']') + 1;
      return tag;
    }
    if (rest[at] == '\\' && (after.starts_with('"') || after.starts_with('\\'))) ++at;
    tag.value += rest[at];
  }
  return std::nullopt;
}

std::string_view after_comments(std::string_view text) {
  while (text.starts_with('{') || text.starts_with(';')) {
    const auto end = text.find(text.front() == '{' ? '}' : '\n');
    if (end == std::string_view::npos) break;
    text = trim(text.substr(end + 1));
  }
  return text;
}

struct MainLine {
  std::string moves;
  // The comments that are reports, each with how much of `moves` comes before it.
  std::vector<std::pair<std::size_t, v1::MoveReport>> reports;

  void take_comment(std::string_view comment) {
    std::optional<v1::MoveReport> report;
    if (reports.size() == max_written_moves || !read_report(comment, report) || !report) return;
    // A person's remark may begin with the word "line" too.
    if (comment.find('=') == std::string_view::npos &&
        !std::ranges::all_of(report->line(), is_written_move)) {
      return;
    }
    reports.emplace_back(moves.size(), std::move(*report));
  }

  static bool is_written_move(const std::string& move) {
    return move == "pass" || reversi::Square::parse(move);
  }
};

// Without {comments}, comments from ; to the end of a line, (variations) and glyphs such as $2.
MainLine main_line(std::string_view text) {
  MainLine line;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    char c = ' ';
    switch (text[at]) {
      case '{': {
        const std::size_t start = at + 1;
        at = text.find('}', at);
        if (depth == 0) line.take_comment(text.substr(start, at - start));
        break;
      }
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
    if (depth == 0) line.moves += c;
  }
  if (depth != 0) throw Error(Error::BadData, "its ( and ) do not match");
  return line;
}

void add_main_line(Scoresheet& sheet, const MainLine& line) {
  sheet.add_moves(line.moves);
  std::size_t read = 0;
  std::size_t count = 0;
  for (const auto& [end, report] : line.reports) {
    count += notation::split_othello_moves(line.moves.substr(read, end - read)).size();
    read = end;
    if (count > 0 && count <= sheet.moves.size()) sheet.moves[count - 1].report = report;
  }
}

// A line is cut at the first word that is no move, since a brace in it would end the comment.
std::string comment_on(const WrittenMove& move) {
  if (!move.report) return {};
  v1::MoveReport report = *move.report;
  limit_report(report);
  auto& line = *report.mutable_line();
  line.erase(std::find_if_not(line.begin(), line.end(), MainLine::is_written_move), line.end());
  return report.ByteSizeLong() == 0 ? "" : " {" + report_text(report) + "}";
}

// A position as Edax writes FEN: rows 8 to 1, with p for Black, P for White and a digit for a run
// of empty squares, and then b or w to move.
reversi::Board parse_fen(std::string_view fen) {
  if (notation::looks_like_position(fen)) return notation::parse_position(fen);
  const auto fields = split(fen);
  std::string marks;
  for (const std::string_view row : split(fields.size() < 2 ? "" : fields[0], "/")) {
    std::string squares;
    for (const char c : row) {
      if (c >= '1' && c <= '8') {
        squares.append(static_cast<std::size_t>(c - '0'), '-');
      } else if (c == 'p' || c == 'P') {
        squares += c == 'p' ? 'X' : 'O';
      }
    }
    if (squares.size() == 8) marks.insert(0, squares);
  }
  if (marks.size() != 64) throw Error(Error::BadData, quote(fen) + " is not the FEN of a position");
  return notation::parse_position(marks.append(fields[1]));
}

std::string fen_of(const reversi::Board& board) {
  const std::string marks = to_string(board);
  std::string fen;
  for (std::size_t row = 8; row-- > 0;) {
    for (const char mark : marks.substr(8 * row, 8)) {
      if (mark != '-') {
        fen += mark == 'X' ? 'p' : 'P';
      } else if (!fen.empty() && fen.back() >= '1' && fen.back() < '8') {
        ++fen.back();
      } else {
        fen += '1';
      }
    }
    fen += row > 0 ? '/' : ' ';
  }
  return fen + (board.mover == reversi::Color::Black ? 'b' : 'w') + " - - 0 1";
}

Scoresheet parse_pgn(std::string_view text) {
  Scoresheet sheet;
  for (text = after_comments(trim(text)); !tag_name(text).empty(); text = after_comments(text)) {
    const auto tag = scan_tag(text);
    if (!tag) {
      throw Error(Error::BadData,
                  quote(text.substr(0, text.find('\n'))) + " is not a tag like [Black \"Ada\"]");
    }
    sheet.add_tag(tag_name(text), tag->value);
    text = trim(text.substr(tag->length));
  }
  if (const auto fen = sheet.tags.extract("FEN")) sheet.start = parse_fen(fen.mapped());
  add_main_line(sheet, main_line(text));
  return sheet;
}

// Cuts a file into games. A game ends with its result, or where a tag follows its moves.
class PgnCutter {
 public:
  explicit PgnCutter(const OnFound& on_found) : on_found_(on_found) {}

  void take_line(std::int64_t number, std::string_view line) {
    if (scan_tag(line)) in_comment_ = false;  // so that an open brace spoils only its own game
    after_blank_line_ = number > number_ + 1;
    number_ = number;
    if (!in_comment_ && line.find_first_of("%#;") == 0) return;
    const bool between_games = !in_comment_ && (has_result_ || (first_tag_.empty() && !has_moves_));
    if (between_games && is_title(line)) return skip_title(skipped_, line);
    rest_ = line;
    for (std::size_t at = 0; at < rest_.size();) at = scan(at);
    keep(rest_);
  }

  void end_game() {
    if (!first_tag_.empty() || has_moves_) on_found_(first_line_, [&] { return parse_pgn(text_); });
    text_.clear();
    first_tag_.clear();
    has_moves_ = has_result_ = false;
    depth_ = 0;
    skipped_ = 0;
  }

 private:
  static bool is_title(std::string_view line) {
    return tag_name(line).empty() && !line.starts_with('{') &&
           line.find("\"]") == std::string_view::npos && !notation::could_be_othello_game(line);
  }

  // Passes over one piece of the line, and returns where the next begins.
  std::size_t scan(std::size_t at) {
    const char c = rest_[at];
    if (in_comment_ || c == '{') {
      in_comment_ = c != '}';
      return at + 1;
    }
    if (c == ';') return rest_.size();
    if (c == '(' || c == ')') depth_ += c == '(' ? 1 : -1;
    if (word_ends.find(c) != std::string_view::npos && c != '[') return at + 1;
    const std::string name = lower_case(tag_name(rest_.substr(at)));
    if (name.empty() ? has_result_ : has_moves_ || follows_game_without_moves(name)) {
      keep(rest_.substr(0, at));
      end_game();
      rest_.remove_prefix(std::exchange(at, 0));
    }
    if (first_tag_.empty() && !has_moves_) first_line_ = number_;
    return name.empty() ? scan_word(at) : scan_over_tag(at, name);
  }

  std::size_t scan_word(std::size_t at) {
    const std::size_t end = std::min(rest_.find_first_of(word_ends, at + 1), rest_.size());
    const std::string_view word = rest_.substr(at, end - at);
    has_moves_ = true;
    has_result_ = depth_ == 0 && (word == "*" || Score::parse(word));
    return end;
  }

  std::size_t scan_over_tag(std::size_t at, const std::string& name) {
    if (first_tag_.empty()) first_tag_ = name;
    last_tag_ = name;
    const auto tag = scan_tag(rest_.substr(at));
    return tag ? at + tag->length : rest_.size();
  }

  // A tag that is merely repeated starts no game. The whole block of tags must begin again.
  [[nodiscard]] bool follows_game_without_moves(const std::string& tag) const {
    return after_blank_line_ && tag == first_tag_ && tag != last_tag_;
  }

  void keep(std::string_view text) { append_line(text_, number_, text); }

  static constexpr std::string_view word_ends = " \t\f\v{;()[";

  const OnFound& on_found_;
  std::int64_t number_ = 0;
  std::string_view rest_;  // what of the line belongs to the game being collected
  bool after_blank_line_ = false;
  bool in_comment_ = false;
  std::size_t skipped_ = 0;

  std::string text_;
  std::int64_t first_line_ = 0;
  std::string first_tag_;
  std::string last_tag_;
  int depth_ = 0;  // of variations
  bool has_moves_ = false;
  bool has_result_ = false;
};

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
  PgnCutter cutter(on_found);
  read_lines(input, [&](auto number, auto line) { cutter.take_line(number, line); });
  cutter.end_game();
}

std::string write_pgn(const v1::GameRecord& record) {
  constexpr std::array<std::string_view, 5> always{"Event", "Date", "Black", "White", "Result"};
  Scoresheet sheet = scoresheet_of(record);
  if (sheet.start != reversi::Board{}) sheet.tags["FEN"] = fen_of(sheet.start);
  std::string text;
  for (const std::string_view name : always) text += tag_line(name, sheet.tag(name));
  for (const auto& [name, value] : sheet.tags) {
    const bool fits = !name.empty() && name.find_first_not_of(tag_letters) == std::string::npos;
    if (fits && std::ranges::count(always, name) == 0) text += tag_line(name, value);
  }
  int count = 0;
  for (const WrittenMove& move : sheet.moves) {
    if (move.text == "pass") continue;
    const std::string square = upper_case(move.text) + comment_on(move);
    text += ++count % 2 == 1 ? fmt::format("{}. {}", (count + 1) / 2, square) : " " + square + "\n";
  }
  return text + (count % 2 == 1 ? "\n\n" : "\n");
}

}  // namespace arbiter::formats
