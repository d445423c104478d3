// A Othello game as PGN, GGF and the rest describe it: tags, a starting position and moves. Each
// reader fills in a Scoresheet and each writer prints one, so only record_of and scoresheet_of know
// how that maps to a record.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <arbiter/duration.hpp>
#include <arbiter/reversi/board.hpp>
#include <arbiter/rules.hpp>
#include <arbiter/seat.hpp>
#include <arbiter/v1/record.pb.h>

namespace arbiter::formats {

inline constexpr std::size_t max_tags = 64;
inline constexpr std::size_t max_tag_bytes = 1024;  // its name, and its value
inline constexpr std::size_t max_written_moves = 200;

using Tags = std::map<std::string, std::string, std::less<>>;

struct WrittenMove {
  std::string text;  // "f5" or "pass", or whatever stood in the place of a move
  std::optional<Seat> seat{};
  Duration time{};
  std::optional<v1::MoveReport> report{};
};

struct Scoresheet {
  Tags tags;  // under their PGN names
  std::vector<WrittenMove> moves{};
  reversi::Board start{};

  // Empty if there is no such tag.
  [[nodiscard]] std::string tag(std::string_view name) const;

  // For readers. They mend the spelling of known names and of passes, and throw past the limits.
  void add_tag(std::string_view name, std::string_view value);
  void add_move(WrittenMove move);

  // The moves of "f5d6c3" or "1. F5 D6 2. C3 36-28". A closing score becomes the Result.
  void add_moves(std::string_view text);
  // A result that is stated apart from the tag. Throws if the tag names another winner.
  void add_result(const std::string& result);
};

// Black's and White's discs, from a Result such as "36-28".
struct Score {
  double black = 0;
  double white = 0;

  // Also "1-0", "0-1" and "1/2-1/2", which tell only who won.
  static std::optional<Score> parse(std::string_view text);

  // The empty squares count for the winner.
  static Score with_lead(double lead) { return {32 + lead / 2, 32 - lead / 2}; }

  // "0-0" stands for no result.
  [[nodiscard]] bool is_stated() const { return black + white > 0; }
  [[nodiscard]] bool counts_discs() const { return black + white != 1; }
  [[nodiscard]] double lead() const { return black - white; }
};

std::string to_string(Score score);

// Takes a result off the end of a list of moves: "36-28", "*", or Logistello's ": +8 10", which is
// Black's lead and then a number of its own.
std::optional<std::string> take_result(std::string_view& list);

// Spells the Date and the Time as PGN does, and moves a zone from the Time to a tag of its own.
void standardize_date(Tags& tags);

// For writers: printable, and cut short where a reader would refuse it.
std::string tag_text(std::string_view value);

// Exactly, with no exponent: "10", "0.000025".
std::string seconds_text(Duration time);

// The Termination tag, such as "illegal move", and back. Unknown words are ENDING_UNSPECIFIED.
std::string termination_of(v1::Ending ending);
v1::Ending ending_of(std::string_view termination);

// Whether a game that ended so has a score of its own. A forfeit has only a winner.
inline bool is_scored(v1::Ending ending) {
  return ending == v1::ENDING_FINISHED || ending == v1::ENDING_AGREED ||
         ending == v1::ENDING_DECLARED;
}

// Every pass is written. A game that White opened from the usual four discs is mirrored.
Scoresheet scoresheet_of(const v1::GameRecord& record);

// Throws, naming the move, unless the moves are legal and agree with the Result. `rules` are
// Othello's.
v1::GameRecord record_of(const Rules& rules, Scoresheet sheet);

}  // namespace arbiter::formats
