// A game on each line: a transcript such as f5d6c3, or a row of a table with a column of them.
#include <algorithm>
#include <optional>
#include <vector>

#include <boost/tokenizer.hpp>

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
  const std::string text(row);
  const boost::escaped_list_separator<char> syntax("", std::string(1, separator), "\"");
  std::vector<std::string> cells;
  for (const std::string& cell : boost::tokenizer(text, syntax)) cells.emplace_back(trim(cell));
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
    for (const char separator : {',', ';', '\t'}) {
      TableHeader header{separator, cells_of(line, separator)};
      if (std::ranges::any_of(header.names_, holds_moves)) return header;
    }
    return std::nullopt;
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
    if (moves.empty()) throw Error(Error::BadData, "its cell of moves is empty");
    sheet.add_moves(moves);
    if (!winner.empty()) sheet.tags.emplace("Result", result_for_winner(winner));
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

void read_rows(std::istream& input, bool may_be_table, const OnFound& on_found) {
  std::optional<TableHeader> header;
  bool begun = false;
  std::size_t skipped = 0;
  read_lines(input, [&](std::int64_t number, std::string_view line) {
    const bool is_comment = line.starts_with('#') || (line.starts_with(';') && !may_be_table);
    if (is_comment || line.find_first_not_of(",;\"\t ") == std::string_view::npos) return;
    std::string text;
    append_line(text, number, header ? line : line.substr(0, line.find('#')));
    if (header) {
      if (!TableHeader::parse(line)) on_found(number, [&] { return header->parse_row(text); });
      return;
    }
    if (may_be_table && !begun) header = TableHeader::parse(line);
    begun = begun || text == "*\n" || notation::could_be_othello_game(text);
    if (header || !begun) return skip_title(skipped, line);
    on_found(number, [&] { return parse_transcript(text); });
  });
}

}  // namespace

void read_transcripts(std::istream& input, const OnFound& on_found) {
  read_rows(input, false, on_found);
}

void read_csv(std::istream& input, const OnFound& on_found) { read_rows(input, true, on_found); }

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
