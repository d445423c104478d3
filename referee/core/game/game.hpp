#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <arbiter/rules.hpp>
#include <arbiter/v1/record.pb.h>

#include "game/turn.hpp"

namespace arbiter {

// One game: its turns, its clocks and its ending. It does no I/O and reads no clock; it is told how
// long each move took. What is not allowed throws an Error and changes nothing. Every change raises
// the record's sequence number. If its rules fail during a change, the game is void.
class Game {
 public:
  // `rules` are those that the record names.
  Game(const Rules& rules, v1::GameRecord record);

  [[nodiscard]] const v1::GameRecord& record() const { return record_; }
  [[nodiscard]] const Rules& rules() const { return *rules_; }
  [[nodiscard]] const State& state() const { return *state_; }
  [[nodiscard]] const v1::SeatRecord& seat(Seat seat) const { return record_.seats(seat.index); }
  [[nodiscard]] bool is_playing() const { return record_.status() == v1::STATUS_PLAYING; }
  [[nodiscard]] bool is_over() const { return record_.status() == v1::STATUS_OVER; }

  // The seat that must choose next, whether or not the game is under way.
  [[nodiscard]] std::optional<Seat> to_move() const;

  // The moves so far, as `viewer` saw them while the game went on.
  [[nodiscard]] const std::vector<std::string>& history(Viewer viewer) const;

  // What the seat has at the start of its turn.
  [[nodiscard]] Budget budget(Seat seat) const;

  // For the seat to move.
  [[nodiscard]] Question question() const;

  [[nodiscard]] bool can_undo(Seat seat) const;
  [[nodiscard]] bool can_redo(Seat seat) const;

  // For someone who joins, and may bring another kind and clock than the seat was opened with.
  void replace_seat(Seat seat, v1::SeatRecord holder);

  // Starts or continues play.
  void begin();

  // The answer of a program that is to move. Whatever is wrong with it forfeits the game.
  void judge(const Answer& answer);

  // A caller's move, for the turn with this number. A repeat of an accepted one does nothing.
  void move(Seat seat, std::int64_t turn, std::string_view text, const Timing& timing,
            std::optional<v1::MoveReport> report = {});

  void undo(Seat seat);
  void redo(Seat seat);
  void forfeit(Seat seat, const Fault& fault);
  void resign(Seat seat, const std::string& reason = "resigned");

  // With no result if the seat has not moved yet, or if it is the operator who aborts.
  void abort(Viewer seat);

  // Suspends a casual game and gives up any other. `used` is of the turn under way.
  void leave(Seat seat, Duration used);

  // The referee cannot go on; see interruption.hpp.
  void interrupt(const std::string& reason, Duration used);

  // Throws Error::Refused unless the game may have hints and analysis now, and notes that it had.
  void accept_help();

  // A seat cannot play a game that the rules fail to show it. Views are made of a const game, so
  // the one only notes that, and the other then voids the game if it is unfinished.
  void note_rules_failure(const std::string& cause) const { rules_failure_ = cause; }
  void void_if_rules_failed();

  // For the fields that play does not depend on, such as names, logs and dates.
  v1::GameRecord& annotate();

 private:
  void require_playing() const;
  void require_unfinished() const;
  void require_casual(std::string_view what) const;
  [[nodiscard]] std::optional<int> last_choice(Seat seat) const;
  [[nodiscard]] bool repeats(Seat seat, std::int64_t turn, std::string_view text) const;

  template <typename Change>
  void void_on_failure(const Change& change);

  void rewind();
  void follow(const v1::MoveRecord& move, const Played& played);
  void append(std::string_view text, v1::MoveSource source, const Timing& timing = {});
  void choose(std::string_view text, v1::MoveSource source, const Timing& timing);
  void keep_report(v1::MoveReport report);
  void play_unchosen_moves();
  void clear_pending();

  v1::GameRecord record_;
  const Rules* rules_;
  std::unique_ptr<State> state_;
  std::vector<std::vector<std::string>> histories_;  // each seat's, then a spectator's
  std::vector<Duration> banks_;
  std::vector<std::size_t> report_bytes_;  // for each seat, or empty before the first report
  int draws_ = 0;
  mutable std::string rules_failure_;
};

Fault out_of_time(Duration used, Duration allowed);

// The seat's name, or the game's name for the seat if it has none.
std::string display_name(const Game& game, Seat seat);

}  // namespace arbiter
