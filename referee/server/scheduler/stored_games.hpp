// The games that earlier runs of a tournament left in the store.
#pragma once

#include <optional>
#include <string>

#include "scheduler/tournament_runner.hpp"
#include "store/store.hpp"

namespace arbiter::tournament {

// Replays a game that was read from the store or a journal. Says why it must not count, if its
// result does not follow from its moves.
std::optional<Error> find_damage(const RulesRegistry& registry, const v1::GameRecord& record);

// The results under a tournament's name. A damaged game is left out, so it is played again.
Results stored_results(const RulesRegistry& registry, Store& store, const std::string& name);

// Gives the students in stored games the names that they have in `spec`. Those differ from the
// `earlier` ones once names are shown in place of pseudonyms, or no longer.
void rename_students(Store& store, const v1::Tournament& earlier, const v1::TournamentSpec& spec);

// Copies games within the store, unless `stored` has the copy already. It does not wait for the
// write, so a copy can be read only after a later write has been waited for.
CopyGame copier_for(Store& store, Results stored = {});

}  // namespace arbiter::tournament
