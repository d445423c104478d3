// WTHOR, the French Othello federation's database: a header of 16 bytes, then 68 bytes a game.
// Numbers are little-endian. Players and events are indexes into two more files.
#include <utility>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/reversi/square.hpp>
#include <arbiter/text.hpp>

#include "files/files.hpp"
#include "formats/codecs.hpp"
#include "formats/scoresheet.hpp"
#include "log/log.hpp"
#include "text/encoding.hpp"

namespace arbiter::formats {
namespace {

constexpr std::size_t header_size = 16;
constexpr std::size_t game_size = 68;

std::uint32_t number_at(std::string_view bytes, std::size_t offset, std::size_t size) {
  std::uint32_t number = 0;
  for (; size > 0; --size) {
    number = number << 8U | static_cast<unsigned char>(bytes[offset + size - 1]);
  }
  return number;
}

// Shorter at the end of the input.
std::string read_bytes(std::istream& input, std::size_t size) {
  std::string bytes(size, '\0');
  input.read(bytes.data(), std::ssize(bytes));
  bytes.resize(static_cast<std::size_t>(input.gcount()));
  return bytes;
}

// WTHOR.JOU or WTHOR.TRN: a header, then names of a fixed width. Some copies are named WTH.
class NameTable {
 public:
  NameTable(const std::filesystem::path& folder, std::string_view extension, std::size_t width,
            std::string_view noun)
      : width_(width), noun_(noun) {
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator(folder, unreadable)) {
      const std::string name = upper_case(entry.path().filename().string());
      if (name == fmt::format("WTHOR.{}", extension) ||
          (name == fmt::format("WTH.{}", extension) && bytes_.empty())) {
        file_ = entry.path();
        bytes_ = read_file(file_, header_size + (width << 16U));
      }
    }
    if (bytes_.empty() && !folder.empty()) {
      log_warning("there is no WTHOR.{} in {}, so each {} is known only by a number", extension,
                  folder.string(), noun);
    }
  }

  // "player 12" where the name is not to be had.
  std::string at(std::size_t index) {
    const std::size_t start = header_size + index * width_;
    if (start + width_ > bytes_.size()) {
      if (!bytes_.empty() && !std::exchange(warned_, true)) {
        log_warning("{} ends before {} {}, so it is older than the games or cut short",
                    file_.string(), noun_, index);
      }
      return fmt::format("{} {}", noun_, index);
    }
    const std::string_view padded = std::string_view(bytes_).substr(start, width_);
    return std::string(trim(normalize_text(padded.substr(0, padded.find('\0')))));
  }

 private:
  std::filesystem::path file_;
  std::string bytes_;
  std::size_t width_;
  std::string_view noun_;
  bool warned_ = false;
};

// A move is 10 * row + column, each counted from 1. Zeros fill up a short game.
void add_wthor_moves(std::string_view bytes, Scoresheet& sheet) {
  for (const unsigned char code : bytes.substr(0, bytes.find_last_not_of('\0') + 1)) {
    const int row = code / 10 - 1;
    const int column = code % 10 - 1;
    const bool on_board = row >= 0 && row < 8 && column >= 0 && column < 8;
    sheet.add_move({on_board ? to_string(reversi::Square::at(column, row)) : std::to_string(code)});
  }
}

}  // namespace

void read_wthor(std::istream& input, const std::filesystem::path& folder, const OnFound& on_found) {
  const std::string header = read_bytes(input, header_size);
  if (header.size() < header_size || (header[12] != 0 && header[12] != 8) || header[13] != 0) {
    throw Error(Error::BadData, "it is not a WTHOR file of games on an 8 by 8 board");
  }
  NameTable players(folder, "JOU", 20, "player");
  NameTable events(folder, "TRN", 26, "event");
  const std::uint32_t count = number_at(header, 4, 4);
  for (std::uint32_t index = 0; index < count; ++index) {
    const std::string game = read_bytes(input, game_size);
    if (game.size() < game_size) {
      throw Error(Error::BadData,
                  fmt::format("it is cut short in game {} of the {} that its header counts",
                              index + 1, count));
    }
    on_found(0, [&] {
      Scoresheet sheet;
      sheet.add_tag("Event", events.at(number_at(game, 0, 2)));
      sheet.add_tag("Date", std::to_string(number_at(header, 10, 2)));
      sheet.add_tag("Black", players.at(number_at(game, 2, 2)));
      sheet.add_tag("White", players.at(number_at(game, 4, 2)));
      const double black = number_at(game, 6, 1);
      sheet.add_tag("Result", to_string(Score{black, 64 - black}));
      add_wthor_moves(std::string_view(game).substr(8), sheet);
      return sheet;
    });
  }
  if (!read_bytes(input, 1).empty()) {
    throw Error(Error::BadData,
                fmt::format("it goes on after the {} games that its header counts", count));
  }
}

}  // namespace arbiter::formats
