#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>
#include <arbiter/v1/tournament_service.pb.h>

namespace arbiter::tournament {

inline std::string format_name(v1::TournamentFormat format) {
  if (format == v1::TOURNAMENT_FORMAT_GAUNTLET) return "gauntlet";
  if (format == v1::TOURNAMENT_FORMAT_SWISS) return "swiss";
  return format == v1::TOURNAMENT_FORMAT_KNOCKOUT ? "knockout" : "round-robin";
}

// Heeds only the letters: "Round Robin" and "round_robin" will do. Throws Error::Invalid.
inline v1::TournamentFormat parse_format(std::string_view name) {
  const auto letters = [](std::string_view text) {
    return join(split(lower_case(text), " -_"), "");
  };
  for (const auto format : {v1::TOURNAMENT_FORMAT_ROUND_ROBIN, v1::TOURNAMENT_FORMAT_GAUNTLET,
                            v1::TOURNAMENT_FORMAT_SWISS, v1::TOURNAMENT_FORMAT_KNOCKOUT}) {
    if (letters(name) == letters(format_name(format))) return format;
  }
  throw Error(Error::Invalid,
              "unknown format " + quote(name) + "; try round-robin, gauntlet, swiss or knockout");
}

// The first line of why an entry cannot play, which sums it up.
inline std::string brief_problem(const v1::Entry& entry) {
  return entry.problem().substr(0, entry.problem().find('\n'));
}

}  // namespace arbiter::tournament
