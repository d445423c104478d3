#include "game/game.hpp"

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "crypto/digest.hpp"
#include "game/interruption.hpp"
#include "game/move_report.hpp"
#include "game/replay.hpp"
#include "game/time_control.hpp"
#include "games/registry.hpp"
#include "notation/moves.hpp"

namespace arbiter {
namespace {

Timing timing_of(const v1::MoveRecord& move) {
  return {Duration(move.charged_us()), Duration(move.wall_us()), Duration(move.cpu_us()),
          Duration(move.delay_us())};
}

Error refusal(const std::string& reason) { return {Error::Refused, reason}; }

}  // namespace

Fault out_of_time(Duration used, Duration allowed) {
  return {v1::ENDING_TIMEOUT, fmt::format("ran out of time: used {} of {}", format_rounded_up(used),
                                          format_rounded_down(allowed))};
}

template <typename Change>
void Game::void_on_failure(const Change& change) {
  try {
    change();
  } catch (const RulesFailure& failure) {
    rules_failure_ = failure.what();
    void_if_rules_failed();
  }
}

void Game::void_if_rules_failed() {
  if (rules_failure_.empty() || is_over()) return;
  call_off(annotate(), v1::ENDING_VOID, "No player is to blame: " + rules_failure_);
}

Game::Game(const Rules& rules, v1::GameRecord record) : record_(std::move(record)), rules_(&rules) {
  rewind();
}

std::optional<Seat> Game::to_move() const {
  if (is_over()) return std::nullopt;
  const Mover mover = state_->mover();
  return mover.kind == Mover::Player ? std::optional(mover.seat) : std::nullopt;
}

const std::vector<std::string>& Game::history(Viewer viewer) const {
  return viewer ? histories_[viewer->index] : histories_.back();
}

Budget Game::budget(Seat seat) const {
  const v1::TimeControl& clock = this->seat(seat).clock();
  const Duration pending(this->seat(seat).pending_us());
  Budget budget{.increment = Duration(clock.increment_us())};
  if (clock.bank_us() > 0) budget.bank = std::max(banks_[seat.index] - pending, Duration{});
  if (clock.move_limit_us() > 0) {
    budget.move_limit = std::max(Duration(clock.move_limit_us()) - pending, Duration{});
  }
  return budget;
}

Question Game::question() const {
  const Seat mover = state_->mover().seat;
  return {state_->view(mover), history(mover), state_->legal_moves(), budget(mover),
          seat(mover).seed()};
}

bool Game::can_undo(Seat seat) const {
  return is_playing() && record_.casual() && last_choice(seat).has_value();
}

bool Game::can_redo(Seat seat) const {
  return is_playing() && !record_.undone().empty() && to_move() == seat;
}

void Game::replace_seat(Seat seat, v1::SeatRecord holder) {
  *annotate().mutable_seats(seat.index) = std::move(holder);
  void_on_failure([&] { rewind(); });
}

void Game::begin() {
  annotate().set_status(v1::STATUS_PLAYING);
  play_unchosen_moves();
}

void Game::judge(const Answer& answer) {
  require_playing();
  const Seat mover = state_->mover().seat;
  if (answer.fault) return forfeit(mover, *answer.fault);
  try {
    choose(answer.move, answer.at_deadline ? v1::MOVE_SOURCE_DEADLINE : v1::MOVE_SOURCE_UNSPECIFIED,
           answer.timing);
  } catch (const Error& error) {
    if (error.kind() != Error::Invalid) throw;
    return forfeit(mover, {v1::ENDING_ILLEGAL_MOVE, fmt::format("played the illegal move {}: {}",
                                                                quote(answer.move), error.what())});
  }
  if (answer.report && is_playing()) keep_report(*answer.report);
  play_unchosen_moves();
}

void Game::move(Seat seat, std::int64_t turn, std::string_view text, const Timing& timing,
                std::optional<v1::MoveReport> report) {
  const bool is_person = this->seat(seat).kind() == v1::SEAT_KIND_PERSON;
  const std::string spelled = is_person ? notation::typed_move(text, *rules_) : std::string(text);
  if (repeats(seat, turn, spelled)) return;
  require_playing();
  if (to_move() != seat) throw refusal("it is not your turn");
  if (turn != record_.turn()) {
    throw refusal(
        fmt::format("that move is for turn {}, and this is turn {}", turn, record_.turn()));
  }
  if (!is_person) return judge({.move = spelled, .timing = timing, .report = std::move(report)});
  choose(spelled, v1::MOVE_SOURCE_UNSPECIFIED, timing);
  play_unchosen_moves();
}

void Game::undo(Seat seat) {
  require_playing();
  require_casual("Undo");
  const auto first = last_choice(seat);
  if (!first) throw refusal("there is no move of yours to take back");
  auto& moves = *annotate().mutable_moves();
  google::protobuf::RepeatedPtrField<v1::MoveRecord> undone(moves.begin() + *first, moves.end());
  undone.MergeFrom(record_.undone());
  *record_.mutable_undone() = std::move(undone);
  moves.erase(moves.begin() + *first, moves.end());
  record_.set_assisted(true);
  record_.set_turn(record_.turn() + 1);
  clear_pending();
  void_on_failure([&] { rewind(); });
}

void Game::redo(Seat seat) {
  require_playing();
  require_casual("Redo");
  if (!can_redo(seat)) throw refusal("there is no move of yours to play again");
  const auto is_callers = [&](const v1::MoveRecord& move) {
    return is_chosen(move) && record_.seats(move.seat()).kind() != v1::SEAT_KIND_HOSTED;
  };
  auto& undone = *record_.mutable_undone();
  const auto end = std::find_if(undone.begin() + 1, undone.end(), is_callers);
  void_on_failure([&] {
    for (auto move = undone.begin(); move != end; ++move) {
      append(move->text(), move->source(), timing_of(*move));
      if (move->has_report()) keep_report(move->report());
      record_.mutable_moves()->rbegin()->set_log_begin(move->log_begin());
      record_.mutable_moves()->rbegin()->set_log_end(move->log_end());
    }
    undone.erase(undone.begin(), end);
  });
  clear_pending();
  play_unchosen_moves();
}

void Game::forfeit(Seat seat, const Fault& fault) {
  require_unfinished();
  call_off(annotate(), fault.ending, display_name(*this, seat) + " " + fault.reason);
  v1::Result& result = *record_.mutable_result();
  const std::vector<double> scores = state_->outcome().scores;
  result.mutable_scores()->Add(scores.begin(), scores.end());
  result.set_loser(seat.index);
  if (!fault.backtrace.empty()) result.mutable_fault()->set_backtrace(fault.backtrace);
  if (record_.seats_size() == 2) result.set_winner(1 - seat.index);
}

void Game::resign(Seat seat, const std::string& reason) {
  if (record_.started_ms() == 0 && record_.status() == v1::STATUS_WAITING) return abort(seat);
  forfeit(seat, {v1::ENDING_RESIGNED, reason});
}

void Game::abort(Viewer seat) {
  require_unfinished();
  const auto is_own = [&](const v1::MoveRecord& move) {
    return is_chosen(move) && Seat{move.seat()} == seat;
  };
  if (std::ranges::any_of(record_.moves(), is_own) ||
      std::ranges::any_of(record_.undone(), is_own)) {
    return forfeit(*seat, {v1::ENDING_RESIGNED, "resigned"});
  }
  call_off(annotate(), v1::ENDING_ABORTED,
           (seat ? display_name(*this, *seat) : "The operator") + " called the game off");
}

void Game::leave(Seat seat, Duration used) {
  if (is_over() || record_.status() == v1::STATUS_SUSPENDED) return;
  const bool gathering_again = !is_playing() && record_.started_ms() != 0;
  if (record_.casual() || gathering_again) return interrupt("Its player left", used);
  abort(seat);
}

void Game::interrupt(const std::string& reason, Duration used) {
  if (is_over()) return;
  if (const auto mover = to_move()) {
    record_.mutable_seats(mover->index)->set_pending_us(seat(*mover).pending_us() + used.count());
  }
  arbiter::interrupt(annotate(), reason);
}

void Game::accept_help() {
  if (is_over()) return;
  require_casual("Help");
  if (!record_.assisted()) annotate().set_assisted(true);
}

v1::GameRecord& Game::annotate() {
  record_.set_sequence(record_.sequence() + 1);
  return record_;
}

void Game::require_playing() const {
  require_unfinished();
  if (record_.status() == v1::STATUS_WAITING) throw refusal("the game is waiting for a player");
  if (!is_playing()) throw refusal("the game is suspended; resume it first");
}

void Game::require_unfinished() const {
  if (is_over()) throw refusal("the game is over");
}

void Game::require_casual(std::string_view what) const {
  if (!record_.casual()) throw refusal(fmt::format("{} is not allowed in a rated game", what));
}

std::optional<int> Game::last_choice(Seat seat) const {
  for (int index = record_.moves_size() - 1; index >= 0; --index) {
    if (is_chosen(record_.moves(index)) && record_.moves(index).seat() == seat.index) return index;
  }
  return std::nullopt;
}

bool Game::repeats(Seat seat, std::int64_t turn, std::string_view text) const {
  if (turn < 0 || turn >= record_.turn() || record_.turn() - turn > record_.moves_size()) {
    return false;
  }
  const v1::MoveRecord& earlier =
      record_.moves(record_.moves_size() - static_cast<int>(record_.turn() - turn));
  return is_chosen(earlier) && earlier.seat() == seat.index &&
         lower_case(earlier.text()) == lower_case(trim(text));
}

// Derives the position, the histories and the clocks from the record.
void Game::rewind() {
  state_ = start_game(*rules_, options_of(record_));
  histories_.assign(record_.seats_size() + 1, {});
  banks_.clear();
  for (const v1::SeatRecord& seat : record_.seats()) banks_.emplace_back(seat.clock().bank_us());
  report_bytes_.clear();
  draws_ = 0;
  for (const v1::MoveRecord& move : record_.moves()) follow(move, state_->apply(move.text()));
}

void Game::follow(const v1::MoveRecord& move, const Played& played) {
  const bool drawn = move.source() == v1::MOVE_SOURCE_CHANCE;
  for (int viewer = 0; viewer < std::ssize(histories_); ++viewer) {
    const bool own = !drawn && viewer == move.seat();
    histories_[viewer].push_back(played.cover && !own ? *played.cover : played.text);
  }
  if (drawn) ++draws_;
  if (move.has_report() && is_chosen(move)) {
    report_bytes_.resize(record_.seats_size());
    report_bytes_.at(move.seat()) += move.report().ByteSizeLong();
  }
  if (is_chosen(move)) {
    banks_.at(move.seat()) +=
        Duration(record_.seats(move.seat()).clock().increment_us() - move.charged_us());
  }
}

void Game::append(std::string_view text, v1::MoveSource source, const Timing& timing) {
  const Seat mover = state_->mover().seat;
  const Played played = state_->apply(text);
  v1::MoveRecord& move = *annotate().add_moves();
  move.set_text(played.text);
  move.set_seat(mover.index);
  move.set_source(source);
  move.set_charged_us(timing.charged.count());
  move.set_wall_us(timing.wall.count());
  move.set_cpu_us(timing.cpu.count());
  move.set_delay_us(timing.delay.count());
  record_.set_turn(record_.turn() + 1);
  follow(move, played);
}

// Throws only if the move is illegal.
void Game::choose(std::string_view text, v1::MoveSource source, const Timing& timing) {
  const Seat mover = state_->mover().seat;
  Timing total = timing;
  if (const auto allowed = budget(mover).allowance(); allowed && timing.charged > *allowed) {
    if (source != v1::MOVE_SOURCE_DEADLINE) {
      return forfeit(mover, out_of_time(timing.charged, *allowed));
    }
    total.charged = *allowed;
  }
  require_short_move(text);
  total.charged += Duration(seat(mover).pending_us());
  void_on_failure([&] { append(text, source, total); });
  record_.clear_undone();
  clear_pending();
}

// With the last move, unless that seat has had its share of the record.
void Game::keep_report(v1::MoveReport report) {
  v1::MoveRecord& move = *record_.mutable_moves()->rbegin();
  limit_report(report);
  report_bytes_.resize(record_.seats_size());
  const std::size_t size = report.ByteSizeLong();
  if (size == 0 || report_bytes_[move.seat()] + size > max_seat_report_bytes) return;
  report_bytes_[move.seat()] += size;
  *move.mutable_report() = std::move(report);
}

// Forced moves and draws of chance, up to the next choice or the end.
void Game::play_unchosen_moves() {
  while (is_playing()) {
    const Mover::Kind kind = state_->mover().kind;
    if (kind == Mover::Nobody) {
      annotate().set_status(v1::STATUS_OVER);
      *record_.mutable_result() = finished_result(*state_);
    } else if (record_.moves_size() >= max_moves) {
      // A library's game that goes on so long has no end.
      call_off(annotate(), rules_->source.path.empty() ? v1::ENDING_ABORTED : v1::ENDING_VOID,
               fmt::format("The game reached the limit of {} moves", max_moves));
    } else if (kind == Mover::Forced) {
      void_on_failure([&] { append(state_->legal_moves().front(), v1::MOVE_SOURCE_FORCED); });
    } else if (kind == Mover::Chance) {
      Random random(derive_key(record_.chance_seed(), fmt::format("draw {}", draws_)));
      void_on_failure([&] { append(state_->draw(random), v1::MOVE_SOURCE_CHANCE); });
    } else {
      return;
    }
  }
}

void Game::clear_pending() {
  for (v1::SeatRecord& seat : *record_.mutable_seats()) seat.clear_pending_us();
}

std::string display_name(const Game& game, Seat seat) {
  const std::string& name = game.seat(seat).name();
  return name.empty() ? game.rules().seats[seat.index] : name;
}

}  // namespace arbiter
