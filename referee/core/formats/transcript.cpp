// Transcripts: a game on each line, as f5d6c3...
#include "formats/codecs.hpp"
#include "formats/lines.hpp"
#include "formats/move_list.hpp"

namespace arbiter::formats {
namespace {

v1::GameRecord parse_transcript(std::string_view line) {
  Scoresheet sheet;
  read_move_list(line, sheet);
  return record_of(std::move(sheet));
}

}  // namespace

void read_transcripts(std::istream& input, const OnFound& on_found) {
  bool begun = false;
  std::size_t skipped = 0;
  read_lines(input, [&](std::int64_t number, std::string_view line) {
    std::string text;
    append_line(text, number, line.substr(0, line.find('#')));
    if (text.starts_with(';') || text.find_first_not_of(",;\"\t \n") == std::string::npos) return;
    begun = begun || text == "*\n" || !is_title(text);
    if (!begun) return skip_title(skipped, line);
    on_found(number, [&] { return parse_transcript(text); });
  });
}

std::string write_transcript(const v1::GameRecord& record) {
  std::string line;
  for (const WrittenMove& move : scoresheet_of(record).moves) {
    if (move.text != "pass") line += move.text;
  }
  return (line.empty() ? "*" : line) + '\n';
}

}  // namespace arbiter::formats
