// From a course system's download and a roster to the entries of a tournament.
#pragma once

#include <string>
#include <vector>

#include "entries/tournament_source.hpp"

namespace arbiter::exports {

// Unpacks the submissions, if they are an archive. If they are a course system's export, or there
// is a roster, it turns them into `source.students`, and describes the class in the spec's
// `roster`. Returns what the instructor should hear before any game is played.
[[nodiscard]] std::vector<std::string> read_class(tournament::TournamentSource& source);

}  // namespace arbiter::exports
