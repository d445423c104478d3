// Builds the record of a game that has not begun: first the game, then its seats, then its seeds.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include <arbiter/rules.hpp>
#include <arbiter/v1/record.pb.h>

namespace arbiter {

// What is known of a player without running it.
struct PlayerFacts {
  std::string name;                 // for results: "medium", "ladder:level=7", "mine"; never a path
  std::string spec;                 // resolves to this player again: no alias, no relative path
  std::string content_hash;         // of its code and data; empty if there is nothing to hash
  std::optional<Seat> only_seat{};  // if it cannot take whichever seat it is given
  bool takes_openings = true;
  bool takes_positions = true;  // a first position that is not the usual one
  std::string source_name{};  // its author's name for its one source file, if the build renamed it
  bool shipped = false;       // it is one of Arbiter's own plugins
};

// The record has no seats yet. Throws Error::Invalid for a bad option, or for an opening that is
// illegal or ends the game.
v1::GameRecord new_game(const Rules& rules, const OptionMap& options,
                        std::span<const std::string> opening);

// Each adds the next seat: for a player that the referee runs, or for one that moves through gRPC.
void add_hosted_seat(v1::GameRecord& record, const std::string& name, const PlayerFacts& player,
                     const v1::TimeControl& clock);
void add_caller_seat(v1::GameRecord& record, const std::string& name, v1::SeatKind kind,
                     const v1::TimeControl& clock);

// Call it once the seats are there. Games with the same `chance_seed` get the same deals.
void set_seeds(v1::GameRecord& record, std::uint64_t players_seed, std::uint64_t chance_seed);

}  // namespace arbiter
