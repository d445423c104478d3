// Who may do what in an arena. Each function throws Error::Denied before it would tell the caller
// anything about the class, such as whether an id is on the roster.
#pragma once

#include <string_view>

#include "auth/principal.hpp"
#include "store/arenas.hpp"

namespace arbiter::arena {

// Equal for two spellings of one id.
std::string account_key(std::string_view id);

// One caller, in one arena, as the database has them now.
class ArenaAccess {
 public:
  ArenaAccess(Database& database, std::string_view arena, const Principal& principal)
      : database_(database), arena_(load_arena(database, arena)), principal_(principal) {}

  [[nodiscard]] const ArenaRow& arena() const { return arena_; }
  [[nodiscard]] bool is_staff() const { return principal_.is_staff_of(arena_.id); }
  [[nodiscard]] bool is_instructor() const;

  // The caller's own account, if it has one here.
  [[nodiscard]] std::optional<AccountRow> own_account() const;

  void require_staff() const;
  void require_instructor() const;

  // The student with this id, whose code and logs the caller may have. For an empty id it is the
  // caller.
  [[nodiscard]] AccountRow student(std::string_view id) const;

  // The account with this id, which the caller may give a code and sign out: their own, a student's
  // for the staff, and any for an instructor.
  [[nodiscard]] AccountRow managed_account(std::string_view id) const;

 private:
  [[nodiscard]] AccountRow own_or_denied() const;
  [[nodiscard]] AccountRow account(std::string_view id) const;

  Database& database_;
  ArenaRow arena_;
  const Principal& principal_;
};

}  // namespace arbiter::arena
