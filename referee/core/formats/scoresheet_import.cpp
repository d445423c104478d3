// From a scoresheet to a record.
#include <algorithm>
#include <cmath>
#include <span>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "formats/scoresheet.hpp"
#include "game/replay.hpp"
#include "game/status.hpp"
#include "game/time_control.hpp"
#include "games/registry.hpp"

namespace arbiter::formats {
namespace {

std::string take_tag(Scoresheet& sheet, const std::string& name) {
  std::string value = sheet.tag(name);
  sheet.tags.erase(name);
  return value;
}

// A clock in a form that we do not know stays a tag.
std::optional<v1::TimeControl> take_clock(Scoresheet& sheet, const std::string& name) {
  if (!sheet.tags.contains(name)) return std::nullopt;
  try {
    v1::TimeControl clock = parse_clock(sheet.tag(name));
    sheet.tags.erase(name);
    return clock;
  } catch (const Error&) {
    return std::nullopt;
  }
}

void add_seats(v1::GameRecord& record, Scoresheet& sheet) {
  const auto shared_clock = take_clock(sheet, "TimeControl");
  for (const std::string& color : rules_of(record).seats) {
    v1::SeatRecord& seat = *record.add_seats();
    seat.set_name(take_tag(sheet, color));
    if (shared_clock) *seat.mutable_clock() = *shared_clock;
    if (const auto own = take_clock(sheet, color + "TimeControl")) *seat.mutable_clock() = *own;
  }
}

// Some programs close a game with a pass or two, which are no moves.
std::unique_ptr<State> add_moves(v1::GameRecord& record, const Scoresheet& sheet) {
  std::vector<std::string> moves;
  moves.reserve(sheet.moves.size());
  for (const WrittenMove& move : sheet.moves) moves.push_back(move.text);
  auto before_passes = std::span(moves);
  while (!before_passes.empty() && before_passes.back() == "pass") {
    before_passes = before_passes.first(before_passes.size() - 1);
  }
  auto state = transcribe(record, before_passes);
  if (before_passes.size() == moves.size() || state->mover().kind == Mover::Nobody) return state;
  record.clear_moves();
  return transcribe(record, moves);
}

void add_times(v1::GameRecord& record, const Scoresheet& sheet) {
  std::size_t next = 0;
  for (v1::MoveRecord& move : *record.mutable_moves()) {
    if (next == sheet.moves.size() || sheet.moves[next].text != move.text()) continue;
    const WrittenMove& written = sheet.moves[next++];
    if (written.seat && written.seat->index != move.seat()) {
      throw Error(Error::BadData, fmt::format("move {}: it is {}'s turn", next,
                                              rules_of(record).seats.at(move.seat())));
    }
    move.set_charged_us(written.time.count());
  }
}

// Files differ in whether the empty squares go to the winner, so either count will do.
bool bears_out(const State& state, Score stated) {
  const auto scores = state.outcome().scores;
  const Score result{scores[0], scores[1]};
  if (stated.black + stated.white == 1) return std::clamp(result.lead(), -1., 1.) == stated.lead();
  const std::string board = state.view(spectator).substr(0, 64);
  const Score discs{static_cast<double>(std::ranges::count(board, 'X')),
                    static_cast<double>(std::ranges::count(board, 'O'))};
  if (stated.black + stated.white != 64) {
    return stated.black == discs.black && stated.white == discs.white;
  }
  return stated.lead() == result.lead() || stated.lead() == discs.lead();
}

// Some servers play on after a timeout. The board decides here, and their verdict stays in tags.
v1::Result result_on_board(const State& state, Scoresheet& sheet) {
  v1::Result result = finished_result(state);
  if (ending_of(sheet.tag("Termination")) != v1::ENDING_UNSPECIFIED) return result;
  const std::string stated = take_tag(sheet, "Result");
  const auto score = Score::parse(stated);
  if (stated.empty() || (score && bears_out(state, *score))) return result;
  throw Error(Error::BadData, fmt::format("the moves end {}, but its result is {}",
                                          fmt::join(result.scores(), "-"), quote(stated)));
}

// Nothing unless the tags say how the game ended early, and for a forfeit who won.
std::optional<v1::Result> early_result(const State& state, Scoresheet& sheet) {
  v1::Result result;
  result.set_ending(ending_of(sheet.tag("Termination")));
  if (result.ending() == v1::ENDING_UNSPECIFIED) return std::nullopt;
  if (is_decided(result.ending())) {
    const auto score = Score::parse(sheet.tag("Result"));
    if (!score || score->lead() == 0) return std::nullopt;
    result.set_winner(score->lead() > 0 ? 0 : 1);
    result.set_loser(1 - result.winner());
    if (std::abs(score->lead()) == 64) sheet.tags.erase("Result");
  }
  for (const double score : state.outcome().scores) result.add_scores(score);
  result.set_reason(take_tag(sheet, "Reason"));
  sheet.tags.erase("Termination");
  return result;
}

}  // namespace

v1::GameRecord record_of(Scoresheet sheet) {
  v1::GameRecord record =
      blank_record(find_game("reversi"), {{"first", sheet.white_first ? "white" : "black"}});
  record.set_event(take_tag(sheet, "Event"));
  add_seats(record, sheet);
  const auto state = add_moves(record, sheet);
  add_times(record, sheet);
  if (sheet.tag("Result") == "*" || sheet.tag("Result") == "?") sheet.tags.erase("Result");
  const auto result = state->mover().kind == Mover::Nobody ? result_on_board(*state, sheet)
                                                           : early_result(*state, sheet);
  if (result) *record.mutable_result() = *result;
  record.set_status(result ? v1::STATUS_OVER : v1::STATUS_SUSPENDED);
  record.mutable_tags()->insert(sheet.tags.begin(), sheet.tags.end());
  return record;
}

}  // namespace arbiter::formats
