#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "exports/roster.hpp"
#include "store/arenas.hpp"

namespace arbiter::arena {

// Changes an arena's accounts and teams, within one write of the store.
//
// Versions belong to an entrant, which a team's members share. No change of teams deletes one: the
// first to bring versions into a team brings them for all, and who leaves a team gets back what
// they had before it, and a copy of the last that they uploaded to it.
class ClassEditor {
 public:
  ClassEditor(Database& database, ArenaRow arena);

  // Null if there is none. These references last as long as the editor.
  AccountRow* find(std::string_view id);

  // Throws Error::Refused if the id is taken.
  AccountRow& add(const std::string& id, const std::string& name, v1::AccountRole role);

  void rename(AccountRow& account, const std::string& name) const;
  void set_team(AccountRow& account, const std::string& team);

  // Returns the account of each row. It removes nobody, and changes teams only if the roster has
  // some.
  std::vector<const AccountRow*> load(const exports::Roster& roster);

  // Stores the changes, and returns what the instructor should hear of them.
  std::vector<std::string> save();

  // Empty unless the editor added the account.
  [[nodiscard]] std::string new_code(const AccountRow& account) const;

 private:
  [[nodiscard]] std::optional<VersionRow> best_version(std::int64_t entrant) const;
  [[nodiscard]] bool is_alone(const AccountRow& account) const;
  [[nodiscard]] std::string new_pseudonym(const std::string& id) const;
  [[nodiscard]] bool takes_form_of(const exports::Roster& roster) const;
  void fill_cells(v1::Student& student, const v1::Roster& form) const;
  void return_to_own_entrant(AccountRow& account);
  // Returns whether the student was the last in their team, and keeps its versions.
  bool leave_team(AccountRow& account, bool for_another);
  void take_along(const AccountRow& account, std::int64_t team);

  Database& database_;
  ArenaRow arena_;
  std::deque<AccountRow> accounts_;
  std::map<std::string, AccountRow*, std::less<>> by_key_;
  std::map<std::int64_t, AccountRow> before_;  // by id
  std::map<std::int64_t, std::string> codes_;
  std::vector<std::string> warnings_;
};

}  // namespace arbiter::arena
