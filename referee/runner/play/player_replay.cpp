#include "play/player_replay.hpp"

#include "game/replay.hpp"
#include "play/turn_loop.hpp"

namespace arbiter {
namespace {

// How many moves come before each turn at which the seat chose, or was about to.
std::vector<int> turns_of(const Rules& rules, const v1::GameRecord& record, Seat seat) {
  std::vector<int> turns;
  for (int index = 0; index < record.moves_size(); ++index) {
    const v1::MoveRecord& move = record.moves(index);
    if (is_chosen(move) && move.seat() == seat.index) turns.push_back(index);
  }
  const Mover last = replay(rules, record)->mover();
  if (last.kind == Mover::Player && last.seat == seat) turns.push_back(record.moves_size());
  return turns;
}

// The game as it stood after `count` moves, with no logs.
Game game_after(const Rules& rules, v1::GameRecord record, int count) {
  record.mutable_moves()->DeleteSubrange(count, record.moves_size() - count);
  record.clear_result();
  record.clear_undone();
  record.set_status(v1::STATUS_PLAYING);
  for (v1::SeatRecord& seat : *record.mutable_seats()) {
    seat.clear_log();
    seat.clear_pending_us();
  }
  return {rules, std::move(record)};
}

// After each answer it puts the game where the record has the seat's next turn.
class ReplayObserver final : public GameObserver {
 public:
  ReplayObserver(Game& game, const v1::GameRecord& record, std::vector<int> turns,
                 bool can_leave_its_line, Waiter& waiter)
      : game_(game),
        record_(record),
        turns_(std::move(turns)),
        can_leave_its_line_(can_leave_its_line),
        waiter_(waiter) {}

  [[nodiscard]] const std::vector<ReplayedTurn>& asked() const { return asked_; }

  void begin() override {}

  bool after_move(const Answer& answer) override {
    const int count = turns_[asked_.size()];
    ReplayedTurn& turn = asked_.emplace_back(ReplayedTurn{count, answer});
    if (count < record_.moves_size()) turn.recorded = record_.moves(count).text();
    if (game_.record().result().has_loser()) return false;
    if (game_.record().moves_size() == count) {  // the game is void
      throw Error(Error::Failed, game_.record().result().reason());
    }
    turn.answer.move = game_.record().moves(count).text();
    turn.differs = !turn.recorded.empty() && turn.answer.move != turn.recorded;
    if (asked_.size() == turns_.size() || (turn.differs && !can_leave_its_line_)) return false;
    game_ = game_after(game_.rules(), record_, turns_[asked_.size()]);
    return true;
  }

  bool wait(std::span<pollfd> descriptors, Instant deadline) override {
    return waiter_.wait(descriptors, deadline);
  }

 private:
  Game& game_;
  const v1::GameRecord& record_;
  std::vector<int> turns_;
  bool can_leave_its_line_;
  Waiter& waiter_;
  std::vector<ReplayedTurn> asked_;
};

}  // namespace

PlayerReplay replay_player(const Rules& rules, const v1::GameRecord& record, Seat seat,
                           const PlayerHandle& player, Waiter& waiter) {
  const std::vector<int> turns = turns_of(rules, record, seat);
  if (turns.empty()) {
    throw Error(Error::Invalid, rules.seats.at(seat.index) + " has no turn in that game");
  }
  Game game = game_after(rules, record, turns.front());
  ReplayObserver observer(game, record, turns, player->facts().takes_openings, waiter);
  std::vector<PlayerHandle> players(rules.seats.size());
  players.at(seat.index) = player;
  play_game(game, players, observer);
  return {observer.asked(), static_cast<int>(turns.size()), game.record()};
}

}  // namespace arbiter
