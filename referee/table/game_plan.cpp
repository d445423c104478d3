#include "table/game_plan.hpp"

#include <fmt/core.h>

#include <arbiter/text.hpp>

#include "match/replay.hpp"
#include "match/time_control.hpp"
#include "support/digest.hpp"

namespace arbiter {

void GamePlan::seat(const std::string& name, PlayerHandle player, const v1::TimeControl& clock) {
  v1::SeatRecord& added = *record.add_seats();
  added.set_kind(v1::SEAT_KIND_HOSTED);
  added.set_name(printable(name));
  added.set_player(printable(player->facts().spec));
  added.set_content_hash(player->facts().content_hash);
  *added.mutable_clock() = program_clock(clock);
  players.push_back(std::move(player));
}

void GamePlan::seat_caller(const std::string& name, v1::SeatKind kind,
                           const v1::TimeControl& clock) {
  v1::SeatRecord& added = *record.add_seats();
  added.set_kind(kind);
  added.set_name(name);
  *added.mutable_clock() = kind == v1::SEAT_KIND_PERSON ? clock : program_clock(clock);
  players.emplace_back();
}

void GamePlan::seed(std::uint64_t players_seed, std::uint64_t chance_seed) {
  record.set_chance_seed(derive_seed(chance_seed, "chance"));
  for (int index = 0; index < record.seats_size(); ++index) {
    record.mutable_seats(index)->set_seed(derive_seed(players_seed, fmt::format("seat {}", index)));
  }
}

GamePlan plan_game(const Rules& rules, const OptionMap& options,
                   std::span<const std::string> opening) {
  GamePlan plan{.record = blank_record(rules, options)};
  plan.record.set_status(v1::STATUS_WAITING);
  if (opening.empty()) return plan;
  try {
    if (transcribe(plan.record, opening, v1::MOVE_SOURCE_OPENING)->mover().kind == Mover::Nobody) {
      throw Error(Error::Invalid, "it ends the game");
    }
  } catch (const Error& error) {
    throw error.at("illegal opening");
  }
  plan.record.set_turn(plan.record.moves_size());
  return plan;
}

}  // namespace arbiter
