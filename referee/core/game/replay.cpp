#include "game/replay.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "game/time_control.hpp"

namespace arbiter {
namespace {

Error bad_record(const std::string& reason) { return {Error::BadData, reason}; }

void append(v1::GameRecord& record, State& state, std::string_view move, v1::MoveSource source) {
  const Mover mover = state.mover();
  if (mover.kind == Mover::Nobody) {
    throw Error(Error::Invalid, quote(move) + " comes after the end of the game");
  }
  if (record.moves_size() >= max_moves) {
    throw Error(Error::OverLimit, fmt::format("a game may have {} moves at most", max_moves));
  }
  if (mover.kind != Mover::Chance) require_short_move(move);
  Played played = state.apply(move);
  v1::MoveRecord& added = *record.add_moves();
  added.set_text(std::move(played.text));
  added.set_seat(mover.seat.index);
  added.set_source(source);
  if (mover.kind == Mover::Forced) added.set_source(v1::MOVE_SOURCE_FORCED);
  if (mover.kind == Mover::Chance) added.set_source(v1::MOVE_SOURCE_CHANCE);
}

// Plays the forced moves that come next, up to one that `written` spells out.
void append_forced(v1::GameRecord& record, State& state, std::string_view written) {
  while (state.mover().kind == Mover::Forced) {
    const std::string forced = state.legal_moves().front();
    if (lower_case(forced) == lower_case(written)) return;
    append(record, state, forced, v1::MOVE_SOURCE_FORCED);
  }
}

void replay_move(State& state, const v1::MoveRecord& move) {
  const Mover mover = state.mover();
  if (mover.kind == Mover::Nobody) throw bad_record("it comes after the end of the game");
  if (mover.kind != Mover::Chance) require_short_move(move.text());
  if (state.apply(move.text()).text != move.text()) {
    throw bad_record(quote(move.text()) + " is not in its standard spelling");
  }
  if ((mover.kind == Mover::Chance) != (move.source() == v1::MOVE_SOURCE_CHANCE) ||
      (mover.kind != Mover::Chance && mover.seat.index != move.seat())) {
    throw bad_record("it is recorded for the wrong seat");
  }
  if (move.charged_us() < 0 || move.charged_us() > longest_time.count() * 1000) {
    throw bad_record("its time is impossible");
  }
}

void verify_result(const v1::GameRecord& record, const State& state) {
  const v1::Result& result = record.result();
  const bool over_on_board = state.mover().kind == Mover::Nobody;
  if (record.status() == v1::STATUS_UNSPECIFIED || !v1::Status_IsValid(record.status()) ||
      !v1::Ending_IsValid(result.ending()) ||
      (record.status() == v1::STATUS_OVER) == (result.ending() == v1::ENDING_UNSPECIFIED)) {
    throw bad_record("its status and its result disagree");
  }
  for (const int seat : {result.winner(), result.loser()}) {
    if (seat < 0 || seat >= record.seats_size()) throw bad_record("its result names no seat");
  }
  // Some servers play on after a loss on time, so a finished board may have any ending.
  const bool finished = result.ending() == v1::ENDING_FINISHED;
  if (over_on_board ? record.status() != v1::STATUS_OVER : finished) {
    throw bad_record(over_on_board ? "the moves finish the game, but it is not recorded as finished"
                                   : "it is recorded as finished, but the moves stop early");
  }
  if (!finished) return;
  const v1::Result actual = finished_result(state);
  if (!std::ranges::equal(actual.scores(), result.scores()) ||
      actual.has_winner() != result.has_winner() || actual.winner() != result.winner()) {
    throw bad_record(fmt::format("the moves end {}, which is not the recorded result",
                                 fmt::join(actual.scores(), "-")));
  }
}

const Rules& library_of(const RulesRegistry& registry, const v1::GameRecord& record) {
  try {
    const Rules& rules = registry.library(record.rules_hash());
    if (rules.name != record.game()) throw bad_record("those are the rules of " + rules.name);
    return rules;
  } catch (const Error& error) {
    throw bad_record(fmt::format("this game of {} needs the rules in {} with the hash {}, and {}",
                                 printable(record.game()), quote(record.rules_file()),
                                 printable(record.rules_hash().substr(0, 12)), error.what()));
  }
}

}  // namespace

void require_short_move(std::string_view text) {
  if (text.size() <= max_move_bytes) return;
  throw Error(Error::Invalid, fmt::format("a move has {} bytes at most", max_move_bytes));
}

OptionMap options_of(const v1::GameRecord& record) {
  return {record.options().begin(), record.options().end()};
}

const Rules& rules_of(const RulesRegistry& registry, const v1::GameRecord& record) {
  if (!record.rules_file().empty()) return library_of(registry, record);
  for (const Rules& rules : registry.shipped()) {
    if (rules.name != record.game()) continue;
    if (rules.version == record.rules_version()) return rules;
    throw bad_record(
        fmt::format("it has version {} of the {} rules, and this Arbiter has version {}",
                    record.rules_version(), rules.name, rules.version));
  }
  throw bad_record("this Arbiter does not know the game " + quote(record.game()));
}

v1::GameRecord blank_record(const Rules& rules, const OptionMap& options) {
  v1::GameRecord record;
  record.set_game(rules.name);
  record.set_rules_version(rules.version);
  record.set_rules_hash(rules.source.hash);
  record.set_rules_file(printable(rules.source.path.substr(rules.source.path.rfind('/') + 1)));
  for (const auto& [key, value] : complete_options(rules, options)) {
    (*record.mutable_options())[key] = value;
  }
  return record;
}

std::unique_ptr<State> transcribe(const Rules& rules, v1::GameRecord& record,
                                  std::span<const std::string> moves, v1::MoveSource source) {
  auto state = replay(rules, record);
  int number = 0;
  for (const std::string& move : moves) {
    ++number;
    try {
      append_forced(record, *state, move);
      append(record, *state, move, source);
    } catch (const Error& error) {
      throw error.at(fmt::format("move {}", number));
    }
  }
  append_forced(record, *state, {});
  return state;
}

std::unique_ptr<State> replay(const Rules& rules, const v1::GameRecord& record, int count) {
  auto state = start_game(rules, options_of(record));
  for (int index = 0; index < std::min(count, record.moves_size()); ++index) {
    try {
      replay_move(*state, record.moves(index));
    } catch (const RulesFailure&) {
      throw;
    } catch (const Error& error) {
      throw bad_record(fmt::format("move {}: {}", index + 1, error.what()));
    }
  }
  return state;
}

v1::Result finished_result(const State& state) {
  const Outcome outcome = state.outcome();
  v1::Result result;
  result.set_ending(v1::ENDING_FINISHED);
  result.mutable_scores()->Add(outcome.scores.begin(), outcome.scores.end());
  if (outcome.winner) result.set_winner(outcome.winner->index);
  return result;
}

void verify(const RulesRegistry& registry, const v1::GameRecord& record) {
  try {
    const Rules& rules = rules_of(registry, record);
    if (record.seats_size() != std::ssize(rules.seats)) {
      throw bad_record(fmt::format("it has {} seats, and {} has {}", record.seats_size(),
                                   rules.name, rules.seats.size()));
    }
    if (record.moves_size() + record.undone_size() > max_moves) {
      throw bad_record(fmt::format("it is over the limit of {} moves", max_moves));
    }
    for (const v1::SeatRecord& seat : record.seats()) {
      validate(seat.clock());
      if (seat.pending_us() < 0 || seat.pending_us() > longest_time.count() * 1000) {
        throw bad_record("a seat's time is impossible");
      }
    }
    const auto state = replay(rules, record);
    verify_result(record, *state);
    for (const v1::MoveRecord& move : record.undone()) replay_move(*state, move);
  } catch (const RulesFailure&) {
    throw;
  } catch (const Error& error) {
    throw bad_record(error.what());
  }
}

}  // namespace arbiter
