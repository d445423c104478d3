#include "arena/access.hpp"

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "exports/student_id.hpp"

namespace arbiter::arena {

std::string account_key(std::string_view id) {
  return exports::StudentId(exports::IdKind::School, id).text;
}

std::optional<AccountRow> ArenaAccess::own_account() const {
  const Membership* own = principal_.membership(arena_.id);
  return own == nullptr ? std::nullopt : std::optional(load_account(database_, own->account));
}

bool ArenaAccess::is_instructor() const {
  const auto own = own_account();
  return principal_.is_operator() || (own && own->stored.role() == v1::ACCOUNT_ROLE_INSTRUCTOR);
}

void ArenaAccess::require_staff() const {
  if (is_staff()) return;
  throw Error(Error::Denied, "only the staff of " + quote(arena_.name()) + " may do that");
}

void ArenaAccess::require_instructor() const {
  if (is_instructor()) return;
  throw Error(Error::Denied, "only an instructor of " + quote(arena_.name()) + " may do that");
}

AccountRow ArenaAccess::own_or_denied() const {
  if (auto own = own_account()) return std::move(*own);
  if (principal_.is_operator()) throw Error(Error::Invalid, "say whose: give a student's id");
  throw Error(Error::Denied, "you are not signed in to " + quote(arena_.name()));
}

AccountRow ArenaAccess::account(std::string_view id) const {
  if (auto found = find_account(database_, arena_.id, account_key(id))) return std::move(*found);
  throw Error(Error::NotFound, "nobody in " + quote(arena_.name()) + " has the id " + quote(id));
}

AccountRow ArenaAccess::student(std::string_view id) const {
  if (!is_staff()) {
    AccountRow own = own_or_denied();
    if (id.empty()) return own;
    auto other = find_account(database_, arena_.id, account_key(id));
    if (other && principal_.may_see_entrant(arena_.id, other->entrant)) return std::move(*other);
    throw Error(Error::Denied, "only its owner and the staff may see or change an entry");
  }
  if (id.empty()) throw Error(Error::Invalid, "say whose: give a student's id");
  AccountRow found = account(id);
  if (found.entrant != 0) return found;
  throw Error(Error::Invalid, quote(id) + " is one of the staff, who have no entry");
}

AccountRow ArenaAccess::managed_account(std::string_view id) const {
  if (id.empty()) return own_or_denied();
  if (auto own = own_account(); own && own->key == account_key(id)) return std::move(*own);
  require_staff();
  AccountRow found = account(id);
  if (found.entrant == 0) require_instructor();
  return found;
}

}  // namespace arbiter::arena
