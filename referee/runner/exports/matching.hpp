// Finding whose each submission is. Only an id decides that.
#pragma once

#include <string>
#include <vector>

#include <arbiter/v1/tournament_service.pb.h>

#include "exports/hand_in.hpp"
#include "exports/roster.hpp"

namespace arbiter::exports {

// One for each name among files that no course system named. A name is a student's id or a team's
// name, perhaps after a start that the files share, as in GitHub Classroom's ASSIGNMENT-USER.
// These count as newer than anything in an export.
std::vector<HandIn> named_hand_ins(const Paths& files, const Roster& roster);

struct Match {
  v1::Authors authors;
  const HandIn* hand_in = nullptr;  // the newest, or null if they handed in nothing
  std::string problem{};            // if there is no telling which is the newest
};

struct Matches {
  std::vector<Match> matches;          // every student is in exactly one
  std::vector<std::string> unmatched;  // a sentence for each submitter who is not on the roster
};

Matches match_roster(const std::vector<HandIn>& hand_ins, const Roster& roster);

// The students that the submissions themselves name.
Roster roster_of(const std::vector<HandIn>& hand_ins);

}  // namespace arbiter::exports
