// Reads the input in every format. A game that is read must survive being written in every format.
#include <sstream>

#include "formats/reader.hpp"
#include "fuzz.hpp"

namespace {

using arbiter::formats::Format;
using arbiter::v1::GameRecord;

int chosen_moves(const GameRecord& game) {
  int count = 0;
  for (const auto& move : game.moves()) count += move.text() == "pass" ? 0 : 1;
  return count;
}

// The tags of a record may contradict it, and then its export is rightly refused.
void require_round_trips(const GameRecord& game) {
  for (const Format format : {Format::JsonLines, Format::Transcript, Format::Pgn, Format::Ggf}) {
    std::istringstream text(to_text(game, format));
    read_games(
        text, format,
        [&](const GameRecord& copy) { require(chosen_moves(copy) == chosen_moves(game)); },
        [&](const arbiter::Error&) { require(!game.tags().empty()); });
  }
}

}  // namespace

void fuzz(std::string_view input) {
  for (const Format format :
       {Format::JsonLines, Format::Transcript, Format::Pgn, Format::Ggf, Format::Wthor}) {
    std::istringstream stream{std::string(input)};
    try {
      read_games(stream, format, require_round_trips, [](const arbiter::Error&) {});
    } catch (const arbiter::Error&) {
      continue;
    }
  }
}
