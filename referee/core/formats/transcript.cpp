// A game on each line: a transcript such as f5d6c3, or a row of a table with a column of them.
#include <algorithm>
#include <new>
#include <optional>
#include <vector>

#include <csv.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "files/gzip.hpp"
#include "formats/codecs.hpp"
#include "formats/lines.hpp"
#include "formats/reader.hpp"
#include "formats/scoresheet.hpp"
#include "notation/moves.hpp"
#include "text/encoding.hpp"

namespace arbiter::formats {
namespace {

Scoresheet parse_transcript(std::string_view line) {
  Scoresheet sheet;
  sheet.add_moves(line);
  return sheet;
}

std::vector<std::string> cells_of(std::string_view row, char separator) {
  std::vector<std::string> cells;
  const auto add = [](void* text, std::size_t size, void* list) {
    static_cast<std::vector<std::string>*>(list)->emplace_back(
        trim({static_cast<const char*>(text), size}));
  };
  csv_parser parser{};
  csv_init(&parser, 0);
  csv_set_delim(&parser, separator);
  csv_set_blk_size(&parser, row.size() + 1);
  const std::size_t read = csv_parse(&parser, row.data(), row.size(), add, nullptr, &cells);
  csv_fini(&parser, add, nullptr, &cells);
  csv_free(&parser);
  if (read < row.size()) throw std::bad_alloc();  // it forgives all else
  return cells;
}

// The eOthello data set has 1 for Black, -1 for White and 0 for a draw.
std::string result_for_winner(std::string_view winner) {
  const std::string word = lower_case(fold_width(winner));
  const auto number = parse_number<double>(word.starts_with('+') ? word.substr(1) : word);
  if (number == 1 || word == "black") return "1-0";
  if (number == -1 || word == "white") return "0-1";
  if (number == 0 || word == "draw") return "1/2-1/2";
  throw Error(Error::BadData, "the winner " + quote(winner) + " is not 1 (Black), -1 (White) or 0");
}

// The first row of a table, which names its columns.
class TableHeader {
 public:
  // Empty unless the line names a column of moves.
  static std::optional<TableHeader> parse(std::string_view line) {
    std::optional<TableHeader> widest;
    for (const char separator : {',', ';', '\t'}) {
      TableHeader header{separator, cells_of(line, separator)};
      if (widest && header.names_.size() <= widest->names_.size()) continue;
      if (std::ranges::any_of(header.names_, holds_moves)) widest = std::move(header);
    }
    return widest;
  }

  // Such a line is a row, even if it begins with # or has a player called Moves.
  [[nodiscard]] bool finds_game_in(std::string_view line) const {
    const std::vector<std::string> cells = cells_of(line, separator_);
    for (std::size_t index = 0; index < std::min(cells.size(), names_.size()); ++index) {
      if (!holds_moves(names_[index]) || cells[index].starts_with('#')) continue;
      if (notation::could_be_othello_game(cells[index])) return true;
    }
    return false;
  }

  [[nodiscard]] Scoresheet parse_row(std::string_view row) const {
    std::vector<std::string> cells = cells_of(row, separator_);
    while (cells.size() > names_.size() && cells.back().empty()) cells.pop_back();
    if (cells.size() > names_.size()) {
      throw Error(Error::BadData, "it has more cells than the table has columns");
    }
    Scoresheet sheet;
    std::string_view moves;
    std::string_view winner;
    for (std::size_t index = 0; index < cells.size(); ++index) {
      if (holds_moves(names_[index])) {
        moves = cells[index];
      } else if (lower_case(names_[index]) == "winner") {
        winner = cells[index];
      } else if (!names_[index].empty()) {
        sheet.add_tag(names_[index], cells[index]);
      }
    }
    if (moves.empty() && std::ranges::count(row, '"') % 2 == 1) {
      throw Error(Error::BadData, "a quote is not closed, and a cell may not span lines");
    }
    if (moves.empty()) throw Error(Error::BadData, "its cell of moves is empty");
    sheet.add_moves(moves);
    if (!winner.empty()) sheet.add_result(result_for_winner(winner));
    return sheet;
  }

 private:
  TableHeader(char separator, std::vector<std::string> names)
      : separator_(separator), names_(std::move(names)) {}

  static bool holds_moves(const std::string& name) {
    const std::string letters = lower_case(join(split(name, " _-"), ""));
    return letters == "moves" || letters == "gamemoves" || letters == "transcript";
  }

  char separator_;
  std::vector<std::string> names_;
};

bool is_empty_row(std::string_view line) {
  return line.find_first_not_of(",;\"\t ") == std::string_view::npos;
}

// Lines that are transcripts, but for comments and the titles before the first game.
class TranscriptLines {
 public:
  explicit TranscriptLines(const OnFound& on_found) : on_found_(on_found) {}

  void take(std::int64_t number, std::string_view line) {
    if (line.starts_with('#') || is_empty_row(line)) return;
    std::string text;
    append_line(text, number, line.substr(0, line.find('#')));
    begun_ = begun_ || text == "*\n" || notation::could_be_othello_game(text);
    if (!begun_) return skip_title(skipped_, line);
    on_found_(number, [&] { return parse_transcript(text); });
  }

  [[nodiscard]] bool has_begun() const { return begun_; }

 private:
  const OnFound& on_found_;
  bool begun_ = false;
  std::size_t skipped_ = 0;
};

}  // namespace

void read_transcripts(std::istream& input, const OnFound& on_found) {
  TranscriptLines transcripts(on_found);
  read_lines(input, [&](std::int64_t number, std::string_view line) {
    if (!line.starts_with(';')) transcripts.take(number, line);
  });
}

// Where two tables were joined, the second header describes the rows below it.
void read_csv(std::istream& input, const OnFound& on_found) {
  TranscriptLines transcripts(on_found);
  std::optional<TableHeader> header;
  read_untrimmed_lines(input, [&](std::int64_t number, std::string_view line) {
    require_game_size(number, line.size());
    if (!header) {
      if (!transcripts.has_begun()) header = TableHeader::parse(line);
      if (!header) transcripts.take(number, trim(line));
      return;
    }
    if (!header->finds_game_in(line)) {
      if (trim(line).starts_with('#') || is_empty_row(trim(line))) return;
      if (auto next = TableHeader::parse(line)) {
        header = std::move(next);
        return;
      }
    }
    on_found(number, [&] { return header->parse_row(line); });
  });
}

bool has_table_header(const std::filesystem::path& path) {
  UnpackedFile file(path);
  std::string top(1 << 12, '\0');
  file.read(top.data(), std::ssize(top));
  top.resize(static_cast<std::size_t>(file.gcount()));
  return std::ranges::any_of(
      split(TextDecoder().decode(top, false), "\n"),
      [](std::string_view line) { return TableHeader::parse(line).has_value(); });
}

std::string write_transcript(const v1::GameRecord& record) {
  const Scoresheet sheet = scoresheet_of(record);
  if (sheet.start != reversi::Board{}) {
    throw Error(Error::Invalid,
                "a .txt file cannot hold a game from a set position; use .jsonl, .pgn or .ggf");
  }
  std::string line;
  for (const WrittenMove& move : sheet.moves) {
    if (move.text != "pass") line += move.text;
  }
  return (line.empty() ? "*" : line) + '\n';
}

}  // namespace arbiter::formats
