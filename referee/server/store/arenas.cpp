#include "store/arenas.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "crypto/digest.hpp"

namespace arbiter::arena {
namespace {

// The row's id is in its first column.
template <typename Message>
Message message_in(const Rows& rows, int column, const char* what) {
  auto message = rows.message<Message>(column);
  if (message) return std::move(*message);
  throw Error(Error::BadData, fmt::format("the arena's {} {} is damaged; see `arbiter db check`",
                                          what, rows.integer(0)));
}

ArenaRow arena_in(const Rows& rows) {
  return {rows.integer(0), rows.integer(3), message_in<v1::StoredArena>(rows, 4, "row")};
}

AccountRow account_in(const Rows& rows) {
  return {rows.integer(0),           rows.integer(1),
          std::string(rows.text(2)), std::string(rows.text(3)),
          rows.integer(4),           message_in<v1::StoredAccount>(rows, 5, "account")};
}

VersionRow version_in(const Rows& rows) {
  return {rows.integer(0), rows.integer(1), rows.integer(2),
          message_in<v1::StoredVersion>(rows, 5, "version")};
}

PairingRow pairing_in(const Rows& rows) {
  return {rows.integer(0), rows.integer(1), std::string(rows.text(4)),
          message_in<v1::StoredPairing>(rows, 5, "pairing")};
}

template <typename Row>
std::optional<Row> first_row(Rows rows, Row (*read)(const Rows&)) {
  return rows.next() ? std::optional(read(rows)) : std::nullopt;
}

template <typename Row>
std::vector<Row> all_rows(Rows rows, Row (*read)(const Rows&)) {
  std::vector<Row> found;
  while (rows.next()) found.push_back(read(rows));
  return found;
}

std::string first_column(const Rows& rows) { return std::string(rows.text(0)); }

std::vector<AccountRow> in_roster_order(Rows rows) {
  std::vector<AccountRow> accounts = all_rows(std::move(rows), account_in);
  std::ranges::sort(accounts, {}, [](const AccountRow& one) { return one.student().row(); });
  return accounts;
}

}  // namespace

std::int64_t random_id() { return static_cast<std::int64_t>(unguessable_seed() >> 11U) + 1; }

ArenaRow load_arena(Database& database, std::string_view name) {
  auto arena = first_row(database.query("SELECT * FROM arenas WHERE name = ?", name), arena_in);
  if (!arena)
    throw Error(Error::NotFound,
                "there is no arena " + quote(name) +
                    " here; for one on another machine, run `arbiter login` first");
  return std::move(*arena);
}

ArenaRow load_arena(Database& database, std::int64_t id) {
  auto arena = first_row(database.query("SELECT * FROM arenas WHERE id = ?", id), arena_in);
  if (!arena) throw Error(Error::NotFound, "the arena is lost");
  return std::move(*arena);
}

std::vector<ArenaRow> load_arenas(Database& database) {
  std::vector<ArenaRow> arenas = all_rows(database.query("SELECT * FROM arenas"), arena_in);
  std::ranges::stable_sort(arenas, {},
                           [](const ArenaRow& one) { return -one.stored.created_ms(); });
  return arenas;
}

void save_arena(Database& database, const ArenaRow& arena) {
  database.run(
      "INSERT INTO arenas VALUES (?1, ?2, 0, 1, ?3) ON CONFLICT (id) DO UPDATE SET arena = ?3",
      arena.id, arena.name(), Blob{arena.stored.SerializeAsString()});
}

void raise_revision(Database& database, std::int64_t arena) {
  database.run("UPDATE arenas SET revision = revision + 1 WHERE id = ?", arena);
}

void outdate_final(Database& database, std::int64_t arena) {
  raise_revision(database, arena);
  ArenaRow row = load_arena(database, arena);
  if (!row.stored.has_final() || row.stored.final().outdated()) return;
  row.stored.mutable_final()->set_outdated(true);
  save_arena(database, row);
}

AccountRow load_account(Database& database, std::int64_t id) {
  auto account =
      first_row(database.query("SELECT * FROM arena_accounts WHERE id = ?", id), account_in);
  if (!account) throw Error(Error::NotFound, "the account is lost");
  return std::move(*account);
}

std::optional<AccountRow> find_account(Database& database, std::int64_t arena,
                                       std::string_view key) {
  return first_row(
      database.query("SELECT * FROM arena_accounts WHERE arena = ? AND key = ?", arena, key),
      account_in);
}

std::optional<AccountRow> find_account_by_code(Database& database, std::string_view code_hash) {
  return first_row(database.query("SELECT * FROM arena_accounts WHERE code_hash = ?", code_hash),
                   account_in);
}

std::vector<AccountRow> load_accounts(Database& database, std::int64_t arena) {
  return in_roster_order(database.query("SELECT * FROM arena_accounts WHERE arena = ?", arena));
}

std::vector<AccountRow> load_members(Database& database, std::int64_t entrant) {
  return in_roster_order(database.query("SELECT * FROM arena_accounts WHERE entrant = ?", entrant));
}

void save_account(Database& database, const AccountRow& account) {
  const bool dropped = account.stored.dropped();
  database.run("REPLACE INTO arena_accounts VALUES (?, ?, ?, ?, ?, ?)", account.id, account.arena,
               account.key, dropped ? std::string() : account.code_hash, account.entrant,
               Blob{account.stored.SerializeAsString()});
  database.run("DELETE FROM arena_logins WHERE account = ?", account.id);
  if (dropped) return database.run("DELETE FROM arena_tokens WHERE account = ?", account.id);
  for (const std::string& login : account.stored.logins()) {
    database.run("INSERT INTO arena_logins VALUES (?, ?)", login, account.id);
  }
}

std::optional<VersionRow> find_version(Database& database, std::int64_t entrant, int number) {
  return first_row(database.query("SELECT * FROM arena_versions WHERE entrant = ? AND number = ?",
                                  entrant, number),
                   version_in);
}

std::optional<VersionRow> latest_version(Database& database, std::int64_t entrant) {
  return first_row(
      database.query("SELECT * FROM arena_versions WHERE entrant = ? ORDER BY number DESC",
                     entrant),
      version_in);
}

std::optional<VersionRow> playing_version(Database& database, std::int64_t entrant) {
  return first_row(
      database.query(
          "SELECT * FROM arena_versions WHERE entrant = ? AND state = ? ORDER BY number DESC",
          entrant, v1::VERSION_STATE_ACCEPTED),
      version_in);
}

std::vector<VersionRow> load_versions(Database& database, std::int64_t entrant, std::int64_t number,
                                      int count) {
  return all_rows(database.query("SELECT * FROM arena_versions WHERE entrant = ? AND number <= ? "
                                 "ORDER BY number DESC LIMIT ?",
                                 entrant, number, count),
                  version_in);
}

std::vector<VersionRow> versions_in_state(Database& database, std::int64_t arena,
                                          v1::VersionState state) {
  return all_rows(
      database.query("SELECT * FROM arena_versions WHERE arena = ? AND state = ? ORDER BY id",
                     arena, state),
      version_in);
}

int count_pending(Database& database, std::int64_t arena) {
  return static_cast<int>(
      database.integer("SELECT count(*) FROM arena_versions WHERE arena = ? AND state = ?", arena,
                       v1::VERSION_STATE_PENDING));
}

std::vector<std::int64_t> entrants_with_versions(Database& database, std::int64_t arena) {
  return all_rows<std::int64_t>(
      database.query("SELECT DISTINCT entrant FROM arena_versions WHERE arena = ?", arena),
      [](const Rows& rows) { return rows.integer(0); });
}

void save_version(Database& database, const VersionRow& version) {
  database.run(
      "INSERT INTO arena_versions VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, ?6) "
      "ON CONFLICT (id) DO UPDATE SET state = ?5, version = ?6",
      version.id, version.arena, version.entrant, version.number(), version.version().state(),
      Blob{version.stored.SerializeAsString()});
}

void save_upload(Database& database, const VersionRow& version, std::string_view serialized) {
  database.run("REPLACE INTO arena_uploads VALUES (?, ?, '', ?)", version.entrant, version.number(),
               Blob{serialized});
}

std::optional<v1::Upload> find_upload(Database& database, const VersionRow& version) {
  Rows rows =
      database.query("SELECT number, upload FROM arena_uploads WHERE entrant = ? AND number = ?",
                     version.entrant, version.number());
  if (!rows.next()) return std::nullopt;
  return message_in<v1::Upload>(rows, 1, "upload of version");
}

void save_log(Database& database, const VersionRow& version, std::string_view log) {
  database.run("UPDATE arena_uploads SET log = ? WHERE entrant = ? AND number = ?", log,
               version.entrant, version.number());
}

std::optional<std::string> find_log(Database& database, const VersionRow& version) {
  return first_row(database.query("SELECT log FROM arena_uploads WHERE entrant = ? AND number = ?",
                                  version.entrant, version.number()),
                   first_column);
}

void prune_uploads(Database& database, std::int64_t entrant, int kept) {
  const auto playing = playing_version(database, entrant);
  database.run(
      "DELETE FROM arena_uploads WHERE entrant = ?1 AND number != ?2 "
      "AND number <= (SELECT max(number) FROM arena_versions WHERE entrant = ?1) - ?3 "
      "AND number NOT IN (SELECT number FROM arena_versions WHERE entrant = ?1 AND state = ?4)",
      entrant, playing ? playing->number() : 0, kept, v1::VERSION_STATE_PENDING);
}

std::vector<PairingRow> pairings_of_kind(Database& database, std::int64_t arena,
                                         std::string_view kind) {
  return all_rows(
      database.query("SELECT * FROM arena_pairings WHERE arena = ? AND kind = ? ORDER BY id", arena,
                     kind),
      pairing_in);
}

std::vector<PairingRow> load_pairings(Database& database, std::int64_t entrant, std::int64_t id,
                                      int count) {
  return all_rows(
      database.query("SELECT * FROM arena_pairings WHERE first = ?1 AND id <= ?2 UNION ALL "
                     "SELECT * FROM arena_pairings WHERE second = ?1 AND id <= ?2 "
                     "ORDER BY id DESC LIMIT ?3",
                     entrant, id, count),
      pairing_in);
}

std::vector<PairingRow> load_challenges(Database& database, std::int64_t entrant, int count) {
  return all_rows(
      database.query(
          "SELECT * FROM arena_pairings WHERE first = ? AND kind != ? ORDER BY id DESC LIMIT ?",
          entrant, rated_pairing, count),
      pairing_in);
}

void save_pairing(Database& database, const PairingRow& pairing) {
  database.run("REPLACE INTO arena_pairings VALUES (nullif(?, 0), ?, ?, ?, ?, ?)", pairing.id,
               pairing.arena, pairing.stored.sides(0).entrant(), pairing.stored.sides(1).entrant(),
               pairing.kind, Blob{pairing.stored.SerializeAsString()});
}

std::string final_report_name(v1::FinalReport report, std::int64_t entrant) {
  return fmt::format("final/{}/{}", v1::FinalReport_Name(report), entrant);
}

std::string final_result_name(std::int64_t entrant) { return fmt::format("final/{}", entrant); }

std::optional<std::string> find_report(Database& database, std::int64_t arena,
                                       std::string_view name) {
  return first_row(
      database.query("SELECT content FROM arena_reports WHERE arena = ? AND name = ?", arena, name),
      first_column);
}

void save_report(Database& database, std::int64_t arena, std::string_view name,
                 std::string_view content) {
  database.run("REPLACE INTO arena_reports VALUES (?, ?, ?)", arena, name, Blob{content});
}

void delete_reports(Database& database, std::int64_t arena, std::string_view prefix) {
  database.run("DELETE FROM arena_reports WHERE arena = ? AND instr(name, ?) = 1", arena, prefix);
}

}  // namespace arbiter::arena
