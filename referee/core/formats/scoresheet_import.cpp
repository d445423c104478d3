// From a scoresheet to a record.
#include <algorithm>
#include <cmath>
#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "formats/scoresheet.hpp"
#include "game/replay.hpp"
#include "game/status.hpp"
#include "game/time_control.hpp"
#include "notation/positions.hpp"

namespace arbiter::formats {
namespace {

std::string take_tag(Scoresheet& sheet, const std::string& name) {
  std::string value = sheet.tag(name);
  sheet.tags.erase(name);
  return value;
}

// Adds a TimeControl or a MoveTime to `clock`. False for one in a form that we do not know.
bool read_clock_tag(std::string_view name, std::string_view value, v1::TimeControl& clock) {
  try {
    if (name.ends_with("MoveTime") || lower_case(value).ends_with("/move")) {
      clock.set_move_limit_us(parse_duration(value.substr(0, value.rfind('/'))).count());
    } else {
      clock.MergeFrom(parse_clock(value));
    }
    return true;
  } catch (const Error&) {
    return false;
  }
}

// A clock that cannot be read stays a tag.
v1::TimeControl take_clock(Scoresheet& sheet, const std::string& color, v1::TimeControl clock) {
  if (sheet.tags.contains(color + "TimeControl")) clock.clear_increment_us();
  for (const std::string& name : {color + "TimeControl", color + "MoveTime"}) {
    if (sheet.tags.contains(name) && read_clock_tag(name, sheet.tag(name), clock)) {
      sheet.tags.erase(name);
    }
  }
  return clock;
}

void add_seats(const Rules& rules, v1::GameRecord& record, Scoresheet& sheet) {
  const v1::TimeControl shared = take_clock(sheet, "", {});
  for (const std::string& color : rules.seats) {
    v1::SeatRecord& seat = *record.add_seats();
    seat.set_name(take_tag(sheet, color));
    const v1::TimeControl clock = take_clock(sheet, color, shared);
    if (clock.bank_us() > 0 || clock.move_limit_us() > 0) *seat.mutable_clock() = clock;
  }
}

// Some programs close a game with a pass or two, which are no moves.
std::unique_ptr<State> add_moves(const Rules& rules, v1::GameRecord& record,
                                 const Scoresheet& sheet) {
  std::vector<std::string> moves;
  moves.reserve(sheet.moves.size());
  for (const WrittenMove& move : sheet.moves) moves.push_back(move.text);
  auto before_passes = std::span(moves);
  while (!before_passes.empty() && before_passes.back() == "pass") {
    before_passes = before_passes.first(before_passes.size() - 1);
  }
  auto state = transcribe(rules, record, before_passes);
  if (before_passes.size() == moves.size() || state->mover().kind == Mover::Nobody) return state;
  record.clear_moves();
  return transcribe(rules, record, moves);
}

void add_times_and_reports(const Rules& rules, v1::GameRecord& record, const Scoresheet& sheet) {
  std::size_t next = 0;
  for (v1::MoveRecord& move : *record.mutable_moves()) {
    if (next == sheet.moves.size() || sheet.moves[next].text != move.text()) continue;
    const WrittenMove& written = sheet.moves[next++];
    if (written.seat && written.seat->index != move.seat()) {
      throw Error(Error::BadData,
                  fmt::format("move {}: it is {}'s turn", next, rules.seats.at(move.seat())));
    }
    move.set_charged_us(written.time.count());
    if (written.report && is_chosen(move)) *move.mutable_report() = *written.report;
  }
}

// Files differ in whether the empty squares go to the winner, so either count will do.
bool agrees_with(const State& state, Score stated) {
  const auto scores = state.outcome().scores;
  const Score result{scores[0], scores[1]};
  if (!stated.counts_discs()) return std::clamp(result.lead(), -1., 1.) == stated.lead();
  const std::string board = state.view(spectator).substr(0, 64);
  const Score discs{static_cast<double>(std::ranges::count(board, 'X')),
                    static_cast<double>(std::ranges::count(board, 'O'))};
  if (stated.black + stated.white != 64) {
    return stated.black == discs.black && stated.white == discs.white;
  }
  return stated.lead() == result.lead() || stated.lead() == discs.lead();
}

v1::Result result_on_board(const State& state, Scoresheet& sheet) {
  v1::Result result = finished_result(state);
  const std::string stated = take_tag(sheet, "Result");
  const auto score = Score::parse(stated);
  if (stated.empty() || (score && agrees_with(state, *score))) return result;
  throw Error(Error::BadData, fmt::format("the moves end {}, but its result is {}",
                                          fmt::join(result.scores(), "-"), quote(stated)));
}

// How the tags say that the game ended, where that is not by being played out. A stated ending
// outranks the board, since some servers play on after a loss on time.
v1::Ending stated_ending(const Scoresheet& sheet, bool over_on_board) {
  const v1::Ending ending = ending_of(sheet.tag("Termination"));
  if (!is_decided(ending)) return ending;
  const auto score = Score::parse(sheet.tag("Result"));
  if (!score || !score->is_stated()) return v1::ENDING_UNSPECIFIED;
  if (ending == v1::ENDING_AGREED) return ending;
  if (ending != v1::ENDING_UNSPECIFIED && score->lead() != 0) return ending;
  const bool goes_on = lower_case(sheet.tag("Termination")) == "unterminated";
  return over_on_board || goes_on ? v1::ENDING_UNSPECIFIED : v1::ENDING_DECLARED;
}

v1::Result stated_result(v1::Ending ending, const State& state, Scoresheet& sheet) {
  v1::Result result;
  result.set_ending(ending);
  result.set_reason(take_tag(sheet, "Reason"));
  if (ending != v1::ENDING_DECLARED) sheet.tags.erase("Termination");
  std::vector<double> scores = state.outcome().scores;
  if (const auto score = Score::parse(sheet.tag("Result")); score && is_decided(ending)) {
    if (score->lead() != 0) result.set_winner(score->lead() > 0 ? 0 : 1);
    if (!is_scored(ending)) result.set_loser(1 - result.winner());
    // A forfeit is written as 64-0, which tells nothing of the discs.
    const bool is_plain_forfeit = !is_scored(ending) && std::abs(score->lead()) == 64;
    if (is_plain_forfeit) sheet.tags.erase("Result");
    if (score->counts_discs() && !is_plain_forfeit) scores = {score->black, score->white};
  }
  result.mutable_scores()->Add(scores.begin(), scores.end());
  return result;
}

}  // namespace

v1::GameRecord record_of(const Rules& rules, Scoresheet sheet) {
  v1::GameRecord record = blank_record(rules, notation::options_starting_at(sheet.start));
  standardize_date(sheet.tags);
  record.set_event(take_tag(sheet, "Event"));
  add_seats(rules, record, sheet);
  const auto state = add_moves(rules, record, sheet);
  add_times_and_reports(rules, record, sheet);
  if (sheet.tag("Result") == "*" || sheet.tag("Result") == "?") sheet.tags.erase("Result");
  const bool over_on_board = state->mover().kind == Mover::Nobody;
  const v1::Ending ending = stated_ending(sheet, over_on_board);
  if (ending != v1::ENDING_UNSPECIFIED) {
    *record.mutable_result() = stated_result(ending, *state, sheet);
  } else if (over_on_board) {
    *record.mutable_result() = result_on_board(*state, sheet);
  }
  record.set_status(record.has_result() ? v1::STATUS_OVER : v1::STATUS_SUSPENDED);
  record.mutable_tags()->insert(sheet.tags.begin(), sheet.tags.end());
  return record;
}

}  // namespace arbiter::formats
