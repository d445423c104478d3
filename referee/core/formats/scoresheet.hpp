// A Reversi game as the field's formats tell it: what is left once their syntax is taken away.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <arbiter/duration.hpp>
#include <arbiter/seat.hpp>
#include <arbiter/v1/record.pb.h>

namespace arbiter::formats {

inline constexpr std::size_t max_tags = 64;
inline constexpr std::size_t longest_tag = 1024;  // its name, and its value
inline constexpr std::size_t max_written_moves = 200;

using Tags = std::map<std::string, std::string, std::less<>>;

struct WrittenMove {
  std::string text;  // "f5" or "pass", or whatever stood in the place of a move
  std::optional<Seat> seat{};
  Duration time{};
};

struct Scoresheet {
  Tags tags;  // under their PGN names
  std::vector<WrittenMove> moves;
  bool white_first = false;

  // Empty if there is no such tag.
  [[nodiscard]] std::string tag(std::string_view name) const;

  // For readers. They mend the spelling of known names and of passes, and throw past the limits.
  void add_tag(std::string_view name, std::string_view value);
  void add_move(WrittenMove move);
};

// Black's and White's discs, from a Result such as "36-28".
struct Score {
  double black = 0;
  double white = 0;

  // Also "1-0", "0-1" and "1/2-1/2", which tell only who won.
  static std::optional<Score> parse(std::string_view text);

  [[nodiscard]] double lead() const { return black - white; }
};

std::string to_string(Score score);

// For writers: printable, and cut short where a reader would refuse it.
std::string tag_text(std::string_view value);

// Exactly, with no exponent: "10", "0.000025".
std::string seconds_text(Duration time);

// The Termination tag, such as "illegal move", and back. Unknown words are ENDING_UNSPECIFIED.
std::string termination_of(v1::Ending ending);
v1::Ending ending_of(std::string_view termination);

// Black moves first in the result, and every pass is written.
Scoresheet scoresheet_of(const v1::GameRecord& record);

// Throws, naming the move, unless the moves are legal and bear out the Result.
v1::GameRecord record_of(Scoresheet sheet);

}  // namespace arbiter::formats
