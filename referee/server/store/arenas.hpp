// The tables of arenas. A function that meets a damaged row throws Error::BadData and names it,
// since passing over one could change a grade.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <arbiter/v1/stored_arena.pb.h>

#include "store/database.hpp"

namespace arbiter::arena {

// For an arena, an account or an entrant. It is never 0.
std::int64_t random_id();

struct ArenaRow {
  std::int64_t id = 0;
  std::int64_t revision = 0;
  v1::StoredArena stored{};

  [[nodiscard]] const v1::ArenaSpec& spec() const { return stored.spec(); }
  [[nodiscard]] const std::string& name() const { return spec().tournament().name(); }
};

// Both throw Error::NotFound.
ArenaRow load_arena(Database& database, std::string_view name);
ArenaRow load_arena(Database& database, std::int64_t id);
std::vector<ArenaRow> load_arenas(Database& database);  // the newest first
void save_arena(Database& database, const ArenaRow& arena);

// Tells the referee that does the arena's work, in whichever process, to look for more.
void raise_revision(Database& database, std::int64_t arena);

// The same, for a change that a final which has begun did not see.
void outdate_final(Database& database, std::int64_t arena);

struct AccountRow {
  std::int64_t id = 0;
  std::int64_t arena = 0;
  std::string key{};
  std::string code_hash{};
  std::int64_t entrant = 0;
  v1::StoredAccount stored{};

  [[nodiscard]] const v1::Student& student() const { return stored.student(); }
};

AccountRow load_account(Database& database, std::int64_t id);
std::optional<AccountRow> find_account(Database& database, std::int64_t arena,
                                       std::string_view key);
std::optional<AccountRow> find_account_by_code(Database& database, std::string_view code_hash);
// These two are in the roster's order, and include those who were dropped.
std::vector<AccountRow> load_accounts(Database& database, std::int64_t arena);
std::vector<AccountRow> load_members(Database& database, std::int64_t entrant);
// A dropped account loses its code, its tokens and its names at a proxy.
void save_account(Database& database, const AccountRow& account);

struct VersionRow {
  std::int64_t id = 0;  // rises with each upload; 0 until it is saved
  std::int64_t arena = 0;
  std::int64_t entrant = 0;
  v1::StoredVersion stored{};

  [[nodiscard]] const v1::Version& version() const { return stored.version(); }
  [[nodiscard]] int number() const { return version().number(); }
};

std::optional<VersionRow> find_version(Database& database, std::int64_t entrant, int number);
std::optional<VersionRow> latest_version(Database& database, std::int64_t entrant);
// The last accepted one.
std::optional<VersionRow> playing_version(Database& database, std::int64_t entrant);
// The newest first, from `number` down.
std::vector<VersionRow> load_versions(Database& database, std::int64_t entrant, std::int64_t number,
                                      int count);
// The oldest first.
std::vector<VersionRow> versions_in_state(Database& database, std::int64_t arena,
                                          v1::VersionState state);
int count_pending(Database& database, std::int64_t arena);
// Also those that no account has any more.
std::vector<std::int64_t> entrants_with_versions(Database& database, std::int64_t arena);
void save_version(Database& database, const VersionRow& version);

// A version's files and its log are kept together, until they are pruned.
void save_upload(Database& database, const VersionRow& version, std::string_view serialized);
std::optional<v1::Upload> find_upload(Database& database, const VersionRow& version);
void save_log(Database& database, const VersionRow& version, std::string_view log);
std::optional<std::string> find_log(Database& database, const VersionRow& version);
// Keeps those of the newest `kept` versions, of the one that plays, and of any that is pending.
void prune_uploads(Database& database, std::int64_t entrant, int kept);

// The kinds of pairing. A challenge waits until it has been played.
inline constexpr std::string_view rated_pairing = "rated";
inline constexpr std::string_view waiting_challenge = "waiting";
inline constexpr std::string_view played_challenge = "challenge";

struct PairingRow {
  std::int64_t id = 0;  // 0 until it is saved
  std::int64_t arena = 0;
  std::string kind{};
  v1::StoredPairing stored{};
};

// The oldest first.
std::vector<PairingRow> pairings_of_kind(Database& database, std::int64_t arena,
                                         std::string_view kind);
// These two give the newest first: an entrant's pairings from `id` down, and those it asked for.
std::vector<PairingRow> load_pairings(Database& database, std::int64_t entrant, std::int64_t id,
                                      int count);
std::vector<PairingRow> load_challenges(Database& database, std::int64_t entrant, int count);
void save_pairing(Database& database, const PairingRow& pairing);

// The names of reports. Those of the final all begin with "final/".
inline constexpr std::string_view current_ratings_report = "ratings/current";
inline constexpr std::string_view all_ratings_report = "ratings/all";
std::string final_report_name(v1::FinalReport report, std::int64_t entrant = 0);
std::string final_result_name(std::int64_t entrant);  // a v1::Entrant with its rank and grade

std::optional<std::string> find_report(Database& database, std::int64_t arena,
                                       std::string_view name);
void save_report(Database& database, std::int64_t arena, std::string_view name,
                 std::string_view content);
void delete_reports(Database& database, std::int64_t arena, std::string_view prefix);

}  // namespace arbiter::arena
