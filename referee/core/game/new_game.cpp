#include "game/new_game.hpp"

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "crypto/digest.hpp"
#include "game/replay.hpp"
#include "game/time_control.hpp"
#include "notation/moves.hpp"

namespace arbiter {

void add_hosted_seat(v1::GameRecord& record, const std::string& name, const PlayerFacts& player,
                     const v1::TimeControl& clock) {
  v1::SeatRecord& added = *record.add_seats();
  added.set_kind(v1::SEAT_KIND_HOSTED);
  added.set_name(printable(name));
  added.set_player(printable(player.spec));
  added.set_content_hash(player.content_hash);
  *added.mutable_clock() = program_clock(clock);
}

void add_caller_seat(v1::GameRecord& record, const std::string& name, v1::SeatKind kind,
                     const v1::TimeControl& clock) {
  v1::SeatRecord& added = *record.add_seats();
  added.set_kind(kind);
  added.set_name(name);
  *added.mutable_clock() = kind == v1::SEAT_KIND_PERSON ? clock : program_clock(clock);
}

void set_seeds(v1::GameRecord& record, std::uint64_t players_seed, std::uint64_t chance_seed) {
  record.set_chance_seed(derive_seed(chance_seed, "chance"));
  for (int index = 0; index < record.seats_size(); ++index) {
    record.mutable_seats(index)->set_seed(derive_seed(players_seed, fmt::format("seat {}", index)));
  }
}

v1::GameRecord new_game(const Rules& rules, const OptionMap& options,
                        std::span<const std::string> opening) {
  const notation::Opening parsed = notation::parse_opening(opening, rules, options);
  v1::GameRecord record = blank_record(rules, parsed.options);
  if (!parsed.name.empty()) (*record.mutable_tags())["Opening"] = parsed.name;
  record.set_status(v1::STATUS_WAITING);
  if (opening.empty()) return record;
  try {
    if (transcribe(rules, record, parsed.moves, v1::MOVE_SOURCE_OPENING)->mover().kind ==
        Mover::Nobody) {
      throw Error(Error::Invalid, "it ends the game");
    }
  } catch (const Error& error) {
    throw error.at("illegal opening");
  }
  record.set_turn(record.moves_size());
  return record;
}

}  // namespace arbiter
