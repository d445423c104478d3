#include "rescue/arena_damage.hpp"

#include <set>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "entries/upload.hpp"
#include "store/arenas.hpp"
#include "store/lost_upload.hpp"

namespace arbiter::arena {
namespace {

bool is_sound(const v1::StoredArena& arena) { return arena.spec().has_tournament(); }
bool is_sound(const v1::StoredAccount& account) { return !account.student().id().empty(); }
bool is_sound(const v1::StoredVersion& version) { return version.version().number() > 0; }
bool is_sound(const v1::StoredPairing& pairing) { return pairing.sides_size() == 2; }

struct ArenaCheck {
  Database& database;
  bool removes;
  std::vector<std::string> problems{};

  // The message is in the column that is named as one row is.
  template <typename Message>
  void check_table(const char* table, const char* column) {
    std::vector<std::int64_t> damaged;
    const bool whole = survives_damage([&] {
      for (Rows rows = database.query(fmt::format("SELECT id, {} FROM {}", column, table));
           rows.next();) {
        const auto message = rows.message<Message>(1);
        if (!message || !is_sound(*message)) damaged.push_back(rows.integer(0));
      }
    });
    if (!whole) problems.push_back(fmt::format("the table {} cannot be read to the end", table));
    for (const std::int64_t id : damaged) {
      problems.push_back(fmt::format("row {} of the table {} is damaged", id, table));
      if (removes) database.run(fmt::format("DELETE FROM {} WHERE id = ?", table), id);
    }
  }

  // Newest first, so that the version which plays in place of a lost one is checked too.
  void check_uploads(const ArenaRow& arena, std::int64_t entrant) {
    bool plays = false;
    for (VersionRow& row : load_versions(database, entrant, INT32_MAX, INT32_MAX)) {
      const v1::VersionState state = row.version().state();
      const bool needed =
          state == v1::VERSION_STATE_PENDING || (state == v1::VERSION_STATE_ACCEPTED && !plays);
      std::optional<v1::Upload> upload;
      const bool readable = survives_damage([&] { upload = find_upload(database, row); });
      if (readable && (upload ? tournament::hash_of(*upload) == row.version().hash() : !needed)) {
        plays |= state == v1::VERSION_STATE_ACCEPTED;
        continue;
      }
      problems.push_back(fmt::format("in the arena {}, the files of version {} of {} are damaged",
                                     quote(arena.name()), row.number(),
                                     quote(row.stored.student())));
      if (removes) remove_upload(row, needed);
    }
  }

  void remove_upload(VersionRow& row, bool needed) {
    database.run("DELETE FROM arena_uploads WHERE entrant = ? AND number = ?", row.entrant,
                 row.number());
    if (needed) mark_as_lost(row);
  }

  void mark_as_lost(VersionRow& row) {
    row.stored.mutable_version()->set_state(v1::VERSION_STATE_REFUSED);
    row.stored.mutable_version()->set_problem(lost_upload_problem);
    save_version(database, row);
    outdate_final(database, row.arena);
  }

  // A version's row may be lost with its page, while its files are on another.
  void check_receipts() {
    constexpr std::string_view without_receipt =
        "FROM arena_uploads WHERE (entrant, number) NOT IN "
        "(SELECT entrant, number FROM arena_versions)";
    std::vector<VersionRow> lost;
    for (Rows rows = database.query(fmt::format("SELECT entrant, number {}", without_receipt));
         rows.next();) {
      const auto members = load_members(database, rows.integer(0));
      problems.push_back(
          fmt::format("version {} of {} is lost", rows.integer(1),
                      members.empty() ? "a former entry" : quote(members.front().student().id())));
      if (members.empty()) continue;
      VersionRow& row =
          lost.emplace_back(VersionRow{.arena = members.front().arena, .entrant = rows.integer(0)});
      row.stored.set_student(members.front().student().id());
      row.stored.mutable_version()->set_number(static_cast<int>(rows.integer(1)));
    }
    if (!removes) return;
    database.run(fmt::format("DELETE {}", without_receipt));
    for (VersionRow& row : lost) mark_as_lost(row);
  }

  std::vector<std::string> run() {
    check_table<v1::StoredArena>("arenas", "arena");
    check_table<v1::StoredAccount>("arena_accounts", "account");
    check_table<v1::StoredVersion>("arena_versions", "version");
    check_table<v1::StoredPairing>("arena_pairings", "pairing");
    const bool whole = survives_damage([&] {
      for (const ArenaRow& arena : load_arenas(database)) {
        for (const std::int64_t entrant : entrants_with_versions(database, arena.id)) {
          check_uploads(arena, entrant);
        }
      }
      check_receipts();
    });
    if (!whole) problems.emplace_back("the arenas' uploads cannot all be checked");
    return std::move(problems);
  }
};

// Nothing is wrong with the rows that are left, so only a salvage tells of these.
void name_lost_accounts(Database& database, const ArenaRow& arena,
                        std::vector<std::string>& losses) {
  std::set<std::string> ids;
  for (const AccountRow& account : load_accounts(database, arena.id))
    ids.insert(account.student().id());
  for (const std::int64_t entrant : entrants_with_versions(database, arena.id)) {
    for (const VersionRow& row : load_versions(database, entrant, INT32_MAX, INT32_MAX)) {
      if (!ids.insert(row.stored.student()).second) continue;
      losses.push_back(
          fmt::format("in the arena {}, the account of {} is lost; add them again, and submit "
                      "their entry from `arbiter arena download --all`",
                      quote(arena.name()), quote(row.stored.student())));
    }
  }
}

void remove_accounts_of_lost_arenas(Database& database, std::vector<std::string>& losses) {
  constexpr std::string_view orphans =
      "FROM arena_accounts WHERE arena NOT IN (SELECT id FROM arenas)";
  for (Rows rows = database.query(fmt::format("SELECT count(*) {} GROUP BY arena", orphans));
       rows.next();) {
    losses.push_back(fmt::format("a whole arena is lost; accounts in it: {}", rows.integer(0)));
  }
  database.run(fmt::format("DELETE {}", orphans));
}

}  // namespace

std::vector<std::string> find_damage(Database& database) {
  return ArenaCheck{database, false}.run();
}

std::vector<std::string> remove_damage(Database& database) {
  std::vector<std::string> problems = ArenaCheck{database, true}.run();
  for (const ArenaRow& arena : load_arenas(database)) name_lost_accounts(database, arena, problems);
  remove_accounts_of_lost_arenas(database, problems);
  // The ratings follow from the pairings, some of which may be lost.
  database.run("DELETE FROM arena_reports WHERE name IN (?, ?)", current_ratings_report,
               all_ratings_report);
  database.run("DELETE FROM arena_tokens WHERE account NOT IN (SELECT id FROM arena_accounts)");
  return problems;
}

}  // namespace arbiter::arena
