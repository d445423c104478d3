// What the three files of ArenaService share.
#pragma once

#include <functional>
#include <string_view>

#include "api/router.hpp"
#include "arena/access.hpp"
#include "arena/arena_jobs.hpp"
#include "arena/views.hpp"

namespace arbiter::arena {

// Adds all the methods of ArenaService, with the next two.
void add_arena_service(Router& router, Referee& referee, ArenaJobs& jobs);
void add_account_methods(Router& router, Referee& referee, ArenaJobs& jobs);
void add_entry_methods(Router& router, Referee& referee, ArenaJobs& jobs);

// Result read(Database&, const ArenaAccess&), which sees the database at one moment.
template <typename Read>
auto read_arena(Store& store, std::string_view arena, const Principal& principal,
                const Read& read) {
  return store.read([&](Database& database) {
    const Rows snapshot = database.hold_snapshot();
    return read(database, ArenaAccess(database, arena, principal));
  });
}

// `authorize` throws unless the caller may make the change. It runs before the write too, so that a
// stranger's calls never reach the store's writer.
template <typename Authorize, typename Change>
void write_arena(Store& store, std::string_view arena, const Principal& principal,
                 const Authorize& authorize, const Change& change) {
  read_arena(store, arena, principal, [&](Database& /*database*/, const ArenaAccess& access) {
    std::invoke(authorize, access);
  });
  store.write_and_wait([&](Database& database) {
    const ArenaAccess access(database, arena, principal);
    std::invoke(authorize, access);
    change(database, access);
  });
}

}  // namespace arbiter::arena
