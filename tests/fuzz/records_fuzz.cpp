// Reads the input as a file in every format. A game that is read must survive being written in
// every format.
#include <fstream>
#include <sstream>

#include "files/scratch_folder.hpp"
#include "formats/reader.hpp"
#include "fuzz.hpp"
#include "games/shipped.hpp"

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
    if (format == Format::Transcript && game.options().contains("position")) continue;
    std::istringstream text(to_text(arbiter::shipped_games(), game, format));
    read_games(
        arbiter::shipped_games(), text, format,
        [&](const GameRecord& copy) { require(chosen_moves(copy) == chosen_moves(game)); },
        [&](const arbiter::Error&) { require(!game.tags().empty()); });
  }
}

}  // namespace

void fuzz(std::string_view input) {
  int games = 0;
  const auto take = [&](const GameRecord& game) {
    ++games;
    require_round_trips(game);
  };
  // One file has all the names, so it is WTHOR's tables of names too.
  const arbiter::ScratchFolder scratch;
  const std::filesystem::path file = scratch.path() / "WTHOR.JOU";
  std::ofstream(file, std::ios::binary) << input;
  create_hard_link(file, scratch.path() / "WTHOR.TRN");
  for (const char* name : {"a.jsonl", "a.txt", "a.pgn", "a.ggf", "a.wtb", "a.csv"}) {
    create_hard_link(file, scratch.path() / name);
    try {
      arbiter::formats::read_games(arbiter::shipped_games(), scratch.path() / name, take,
                                   [](const arbiter::Error&) {});
    } catch (const arbiter::Error&) {
      continue;
    }
  }
  if (games == 0) throw arbiter::Error(arbiter::Error::BadData, "it is in no format");
}
