#include "arena/class_editor.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "arena/access.hpp"
#include "arena/sign_in.hpp"
#include "entries/tournament_source.hpp"
#include "tournament/pseudonyms.hpp"
#include "tournament/tournament_state.hpp"

namespace arbiter::arena {
namespace {

constexpr int max_staff = 100;

std::string checked_text(const char* what, std::string_view text) {
  constexpr std::size_t max_bytes = 256;
  text = trim(text);
  if (text.size() <= max_bytes && printable(text) == text) return tournament::standard_name(text);
  throw Error(Error::Invalid, fmt::format("the {} {} must be printable, and {} bytes at most", what,
                                          quote(text), max_bytes));
}

void set_logins(AccountRow& account, const exports::RosterRow& row) {
  std::set<std::string> logins{lower_case(row.student.id()), lower_case(row.login)};
  for (const exports::StudentId& id : row.ids) {
    if (id.kind == exports::IdKind::Email) logins.insert(id.text);
  }
  logins.erase("");
  account.stored.mutable_logins()->Assign(logins.begin(), logins.end());
}

bool is_active_student(const AccountRow& account) {
  return account.entrant != 0 && !account.stored.dropped();
}

}  // namespace

ClassEditor::ClassEditor(Database& database, ArenaRow arena)
    : database_(database), arena_(std::move(arena)) {
  for (const AccountRow& account : load_accounts(database, arena_.id)) {
    by_key_[account.key] = &accounts_.emplace_back(account);
    before_[account.id] = account;
  }
}

AccountRow* ClassEditor::find(std::string_view id) {
  const auto found = by_key_.find(account_key(id));
  return found == by_key_.end() ? nullptr : found->second;
}

AccountRow& ClassEditor::add(const std::string& id, const std::string& name, v1::AccountRole role) {
  const std::string own_id = checked_text("id", id);
  if (own_id.empty()) throw Error(Error::Invalid, "an account needs an id");
  if (const AccountRow* taken = find(own_id)) {
    throw Error(Error::Refused, fmt::format("the id {} belongs to {} already", quote(own_id),
                                            quote(taken->student().name())));
  }
  const bool is_student = role == v1::ACCOUNT_ROLE_STUDENT;
  const auto alike = std::ranges::count_if(
      accounts_, [&](const AccountRow& other) { return (other.entrant != 0) == is_student; });
  const int max =
      is_student ? tournament::max_entries - arena_.spec().tournament().entries_size() : max_staff;
  if (alike >= max) {
    throw Error(Error::OverLimit, fmt::format("this arena may have {} {}", max,
                                              is_student ? "students" : "on its staff"));
  }
  AccountRow account{.id = random_id(), .arena = arena_.id, .key = account_key(own_id)};
  v1::Student& student = *account.stored.mutable_student();
  student.set_id(own_id);
  for (const AccountRow& other : accounts_) {
    student.set_row(std::max(student.row(), other.student().row() + 1));
  }
  rename(account, name);
  fill_cells(student, {});
  account.stored.set_role(role);
  account.stored.add_logins(lower_case(own_id));
  if (is_student) {
    account.entrant = random_id();
    account.stored.set_own_entrant(account.entrant);
    account.stored.set_pseudonym(new_pseudonym(own_id));
  }
  codes_[account.id] = give_code(account);
  return *(by_key_[account.key] = &accounts_.emplace_back(account));
}

void ClassEditor::rename(AccountRow& account, const std::string& name) const {
  const std::string checked = checked_text("name", name);
  account.stored.mutable_student()->set_name(checked.empty() ? account.student().id() : checked);
}

// The student's cells are under the headings of `form`. This puts them under the arena's.
void ClassEditor::fill_cells(v1::Student& student, const v1::Roster& form) const {
  const auto given = std::exchange(*student.mutable_cells(), {});
  for (const std::string& heading : arena_.stored.roster().headings()) {
    const auto column = std::ranges::find(form.headings(), heading) - form.headings().begin();
    student.add_cells(column < form.headings_size() && column < given.size()
                          ? given[static_cast<int>(column)]
                      : heading == "Student" || heading == "Full name" ? student.name()
                      : heading == "ID" || heading == "ID number"      ? student.id()
                      : heading == "Identifier" ? "Participant " + student.id()
                                                : "");
  }
}

bool ClassEditor::is_alone(const AccountRow& account) const {
  return std::ranges::count(accounts_, account.entrant, &AccountRow::entrant) == 1;
}

std::string ClassEditor::new_pseudonym(const std::string& id) const {
  for (int attempt = 0;; ++attempt) {
    std::string name =
        tournament::pseudonym_for(arena_.stored.roster().pseudonym_key(), id, attempt);
    const auto has_it = [&](const AccountRow& other) { return other.stored.pseudonym() == name; };
    if (std::ranges::none_of(accounts_, has_it)) return name;
  }
}

// The version that plays or, if there is none, the latest.
std::optional<VersionRow> ClassEditor::best_version(std::int64_t entrant) const {
  auto playing = playing_version(database_, entrant);
  return playing ? playing : latest_version(database_, entrant);
}

void ClassEditor::return_to_own_entrant(AccountRow& account) {
  account.stored.clear_team();
  if (std::ranges::count(accounts_, account.stored.own_entrant(), &AccountRow::entrant) > 0) {
    account.stored.set_own_entrant(random_id());
  }
  account.entrant = account.stored.own_entrant();
  account.stored.clear_pseudonym();
  account.stored.set_pseudonym(new_pseudonym(account.student().id()));
}

bool ClassEditor::leave_team(AccountRow& account, bool for_another) {
  if (account.stored.team().empty()) return false;
  std::vector<AccountRow*> others;
  for (AccountRow& other : accounts_) {
    if (other.entrant == account.entrant && other.id != account.id) others.push_back(&other);
  }
  const auto best = best_version(account.entrant);
  const bool is_theirs = account.entrant == account.stored.own_entrant() ||
                         (best && best->stored.student() == account.student().id());
  const auto is_dropped = [](const AccountRow* other) { return other->stored.dropped(); };
  if (!(others.empty() ? for_another || is_theirs : std::ranges::all_of(others, is_dropped))) {
    return_to_own_entrant(account);
    return false;
  }
  for (AccountRow* other : others) return_to_own_entrant(*other);
  account.stored.clear_team();
  if (!for_another) account.stored.set_own_entrant(account.entrant);
  return true;
}

void ClassEditor::set_team(AccountRow& account, const std::string& team) {
  std::string name = checked_text("team", team);
  if (lower_case(name) == "none") name.clear();
  const auto is_member = [key = lower_case(name)](const AccountRow& other) {
    return other.stored.team().size() == key.size() && lower_case(other.stored.team()) == key;
  };
  if (is_member(account)) return;
  if (account.entrant == 0) throw Error(Error::Invalid, "only students have teams");
  const bool brings_a_teams = leave_team(account, !name.empty());
  if (name.empty()) return;
  const auto member = std::ranges::find_if(accounts_, is_member);
  account.stored.set_team(member == accounts_.end() ? name : member->stored.team());
  if (member == accounts_.end()) return;
  // A version that plays counts for more than uploads that were refused or are not checked yet.
  // When a team is renamed, its versions come with the last member, and must not give way to those
  // that the first had put aside.
  const auto worth = [&](const AccountRow& one) {
    const auto best = best_version(one.entrant);
    return std::tuple(best && best->version().state() == v1::VERSION_STATE_ACCEPTED,
                      best.has_value(), best && brings_a_teams ? best->version().received_ms() : 0,
                      brings_a_teams && best && one.id == account.id);
  };
  const AccountRow giver = worth(account) > worth(*member) ? account : *member;
  for (AccountRow& other : accounts_) {
    if (!is_member(other)) continue;
    other.entrant = giver.entrant;
    other.stored.set_pseudonym(giver.stored.pseudonym());
  }
}

// Copies the last accepted version that the student uploaded to the team, unless they have a newer.
void ClassEditor::take_along(const AccountRow& account, std::int64_t team) {
  std::vector<VersionRow> versions = load_versions(database_, team, INT32_MAX, INT32_MAX);
  const auto last = std::ranges::find_if(versions, [&](const VersionRow& row) {
    return row.version().state() == v1::VERSION_STATE_ACCEPTED &&
           row.stored.student() == account.student().id();
  });
  if (last == versions.end()) return;
  const auto latest = latest_version(database_, account.entrant);
  const auto is_as_new = [&](const VersionRow& own) {
    return own.version().state() != v1::VERSION_STATE_REFUSED &&
           own.version().received_ms() >= last->version().received_ms();
  };
  const auto upload = find_upload(database_, *last);
  if (!upload || std::ranges::any_of(
                     load_versions(database_, account.entrant, INT32_MAX, INT32_MAX), is_as_new))
    return;
  VersionRow copy{.arena = account.arena, .entrant = account.entrant, .stored = last->stored};
  copy.stored.mutable_version()->set_number(latest ? latest->number() + 1 : 1);
  save_version(database_, copy);
  save_upload(database_, copy, upload->SerializeAsString());
  save_log(database_, copy, find_log(database_, *last).value_or(""));
}

// A file with a late joiner alone must not change the form of the whole gradebook.
bool ClassEditor::takes_form_of(const exports::Roster& roster) const {
  std::set<std::string> listed;
  for (const exports::RosterRow& row : roster.rows) listed.insert(account_key(row.student.id()));
  const auto is_listed = [&](const AccountRow& account) { return listed.contains(account.key); };
  const auto students = std::ranges::count_if(accounts_, is_active_student);
  return students == 0 || 2 * std::ranges::count_if(accounts_, is_listed) > students;
}

std::vector<const AccountRow*> ClassEditor::load(const exports::Roster& roster) {
  const bool is_whole = takes_form_of(roster);
  if (is_whole) {
    const v1::Roster earlier = std::exchange(*arena_.stored.mutable_roster(), roster.gradebook);
    arena_.stored.mutable_roster()->set_pseudonym_key(earlier.pseudonym_key());
    for (AccountRow& account : accounts_) fill_cells(*account.stored.mutable_student(), earlier);
    save_arena(database_, arena_);
  }
  const bool has_teams =
      std::ranges::any_of(roster.rows, [](const auto& row) { return !row.team.empty(); });
  std::vector<const AccountRow*> listed;
  std::set<std::int64_t> seen;
  for (const exports::RosterRow& row : roster.rows) {
    const std::string& id = row.student.id();
    AccountRow* known = find(id);
    if (known != nullptr && (known->entrant == 0 || seen.contains(known->id))) {
      throw Error(Error::BadData,
                  fmt::format("{} has the id {}, which is that of {}", quote(row.student.name()),
                              quote(id), quote(known->student().name())));
    }
    AccountRow& account =
        known != nullptr ? *known : add(id, row.student.name(), v1::ACCOUNT_ROLE_STUDENT);
    if (row.student.name() != id) rename(account, row.student.name());
    v1::Student& student = *account.stored.mutable_student();
    if (is_whole || known == nullptr) {
      *student.mutable_cells() = row.student.cells();
      fill_cells(student, roster.gradebook);
      set_logins(account, row);
    }
    if (has_teams) set_team(account, row.team);
    seen.insert(listed.emplace_back(&account)->id);
  }
  if (!roster.warning.empty()) warnings_.push_back(roster.warning);
  for (const AccountRow& account : accounts_) {
    const bool is_listed = seen.contains(account.id);
    if (is_whole && !is_listed && is_active_student(account)) {
      warnings_.push_back(quote(account.student().name()) +
                          " is not in this file, and stays in the arena unless you drop them");
    } else if (is_listed && account.stored.dropped()) {
      warnings_.push_back(quote(account.student().name()) + " was dropped, and stays so");
    }
  }
  return listed;
}

std::vector<std::string> ClassEditor::save() {
  bool changes_grades = false;
  for (const AccountRow& account : accounts_) {
    const auto found = before_.find(account.id);
    const AccountRow earlier = found == before_.end() ? AccountRow() : found->second;
    const bool moved = earlier.entrant != account.entrant;
    if (!moved && earlier.stored.SerializeAsString() == account.stored.SerializeAsString())
      continue;
    save_account(database_, account);
    changes_grades |= account.entrant != 0;
    const auto had = moved ? best_version(earlier.entrant) : std::nullopt;
    if (!had) continue;
    if (is_alone(account) || !playing_version(database_, account.entrant))
      take_along(account, earlier.entrant);
    const auto playing = playing_version(database_, account.entrant);
    if (account.stored.dropped() || (playing && playing->version().hash() == had->version().hash()))
      continue;
    warnings_.push_back(fmt::format(
        "the entry that {} had no longer counts for them; they now have {}",
        quote(account.student().name()),
        playing ? fmt::format("version {} by {}", playing->number(), playing->stored.student())
                : "no version that plays"));
  }
  if (changes_grades) outdate_final(database_, arena_.id);
  return warnings_;
}

std::string ClassEditor::new_code(const AccountRow& account) const {
  const auto found = codes_.find(account.id);
  return found == codes_.end() ? "" : found->second;
}

}  // namespace arbiter::arena
