// With a roster, a student's entry goes by a pseudonym in all that is stored of its games. So no
// public view of them has a name to hide.
#pragma once

#include <string>

#include <arbiter/v1/tournament_service.pb.h>

namespace arbiter::tournament {

// Gives each entry that has authors a pseudonym, which follows from their ids and the roster's
// secret key, and names the entry by it unless the roster shows names. These entries are then put
// in the order of their pseudonyms, since the roster's order would give them away.
void give_pseudonyms(v1::TournamentSpec& spec);

// `ids` are those of the authors, in order and between line feeds. Try the next attempt, from 0, if
// the pseudonym is taken.
std::string pseudonym_for(const std::string& key, const std::string& ids, int attempt);

// For the instructor: each entry under its authors' name.
v1::Tournament with_real_names(v1::Tournament tournament);

// What the instructor calls the entry.
const std::string& real_name(const v1::Entry& entry);

}  // namespace arbiter::tournament
