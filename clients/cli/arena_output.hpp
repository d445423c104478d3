// An arena's messages as JSON, and as the cells of tables.
#pragma once

#include <string>

#include <boost/json/object.hpp>

#include <arbiter/v1/arena_service.pb.h>

namespace arbiter::cli {

// A time is written as RFC 3339 has it, and is null where there is none.
boost::json::object arena_json(const v1::Arena& arena);
boost::json::object arena_json(const v1::Account& account);
boost::json::object arena_json(const v1::Version& version);
boost::json::object arena_json(const v1::LeaderboardRow& row);
boost::json::object arena_json(const v1::Entrant& entrant);
boost::json::object arena_json(const v1::Pairing& pairing);

template <typename Messages>
boost::json::array arena_json_list(const Messages& messages) {
  boost::json::array list;
  for (const auto& message : messages) list.push_back(arena_json(message));
  return list;
}

// "ENTRANT_STATUS_NOT_SUBMITTED" is "not submitted".
std::string words_of(v1::EntrantStatus status);
std::string words_of(v1::VersionState state);

std::string deadline_text(std::int64_t deadline_ms);

// "120", and "70 to 170".
std::string rating_text(const v1::ArenaRating& rating);
std::string interval_text(const v1::ArenaRating& rating);

// "won 40-24", from the side of the entrant that was asked about.
std::string pairing_outcome(const v1::PairingGame& game);

}  // namespace arbiter::cli
