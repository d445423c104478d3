#include "arena/versions.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "arena/access.hpp"
#include "arena/entrants.hpp"
#include "entries/upload.hpp"
#include "tournament/deadline.hpp"
#include "tournament/public_results.hpp"

namespace arbiter::arena {
namespace {

constexpr std::int64_t hour_ms = 3'600'000;
constexpr int max_waiting_challenges = 3;

// `oldest_ms` is the time of the first of the last `limit` requests.
void require_an_hour_since(std::int64_t oldest_ms, std::int64_t now_ms, int limit,
                           const char* what) {
  if (oldest_ms + hour_ms <= now_ms) return;
  throw Error(Error::OverLimit,
              fmt::format("the limit is {} {} an hour; the next may come at {}", limit, what,
                          tournament::format_time(oldest_ms + hour_ms)));
}

void require_open(Database& database, const ArenaRow& arena, const AccountRow& student,
                  std::int64_t received_ms) {
  const std::int64_t deadline = deadline_of(arena, load_members(database, student.entrant));
  if (deadline != 0 && received_ms > deadline) {
    throw Error(Error::Refused, fmt::format("the deadline was {}, and this upload ended at {}",
                                            tournament::format_time(deadline),
                                            tournament::format_time(received_ms)));
  }
  const int limit = arena.spec().limits().uploads_per_hour();
  const auto latest = latest_version(database, student.entrant);
  const auto oldest =
      latest ? find_version(database, student.entrant, latest->number() - limit + 1) : std::nullopt;
  if (oldest) require_an_hour_since(oldest->version().received_ms(), received_ms, limit, "uploads");
}

void require_not_dropped(const AccountRow& student) {
  if (!student.stored.dropped()) return;
  throw Error(Error::Refused, quote(student.student().name()) + " was dropped from the arena");
}

void require_room_for_challenge(Database& database, const ArenaRow& arena, std::int64_t entrant) {
  const int limit = arena.spec().limits().challenges_per_hour();
  const auto recent = load_challenges(database, entrant, std::max(limit, max_waiting_challenges));
  if (std::ssize(recent) >= limit) {
    require_an_hour_since(recent[limit - 1].stored.time_ms(), calendar_ms(), limit, "challenges");
  }
  if (std::ranges::count(recent, waiting_challenge, &PairingRow::kind) < max_waiting_challenges) {
    return;
  }
  throw Error(Error::OverLimit, fmt::format("{} of your challenges are still waiting to be played",
                                            max_waiting_challenges));
}

// The version of each side is filled in when the challenge is played.
v1::StoredPairing::Side opponent_named(const ArenaRow& arena, const std::vector<Entrant>& entrants,
                                       std::string_view wanted) {
  std::vector<v1::StoredPairing::Side> sides;
  std::vector<std::string> names;
  for (const v1::Entry& baseline : arena.spec().tournament().entries()) {
    sides.emplace_back().set_name(baseline.name());
    tournament::make_name_public(names.emplace_back(baseline.name()));
  }
  for (const Entrant& entrant : entrants) {
    if (!entrant.playing) continue;
    sides.emplace_back().set_entrant(entrant.id);
    sides.back().set_name(names.emplace_back(entrant.public_name));
  }
  auto found = std::ranges::find(names, wanted);
  if (found == names.end()) found = std::ranges::find(names, lower_case(trim(wanted)), lower_case);
  if (found != names.end()) return sides[found - names.begin()];
  throw Error(Error::NotFound, "nobody on the leaderboard is called " + quote(wanted));
}

}  // namespace

VersionRow store_upload(Store& store, const v1::SubmitRequest& request, const Principal& principal,
                        std::int64_t received_ms) {
  // The staff may mend an entry at any time. The checks are made again in the write, which is the
  // one that counts; these keep a refused upload from holding up the store.
  const auto admit = [&](Database& database, const ArenaAccess& access) {
    AccountRow student = access.student(request.id());
    require_not_dropped(student);
    if (!access.is_staff()) require_open(database, access.arena(), student, received_ms);
    return student;
  };
  const int max_mb = store.read([&](Database& database) {
    const ArenaAccess access(database, request.arena(), principal);
    admit(database, access);
    return access.arena().spec().limits().max_upload_mb();
  });
  v1::Upload upload = request.upload();
  upload.DiscardUnknownFields();
  tournament::validate(upload, max_mb);

  VersionRow row;
  v1::Version& version = *row.stored.mutable_version();
  version.set_received_ms(received_ms);
  version.set_hash(tournament::hash_of(upload));
  version.set_bytes(static_cast<int>(tournament::bytes_of(upload)));
  version.set_title(tournament::title_of(upload));
  version.set_state(v1::VERSION_STATE_PENDING);
  const std::string serialized = upload.SerializeAsString();
  store.write_and_wait([&](Database& database) {
    const ArenaAccess access(database, request.arena(), principal);
    const AccountRow student = admit(database, access);
    const auto latest = latest_version(database, student.entrant);
    const auto uploader = access.own_account();
    row.arena = student.arena;
    row.entrant = student.entrant;
    row.stored.set_student(student.student().id());
    version.set_number(latest ? latest->number() + 1 : 1);
    version.set_uploader(uploader ? uploader->student().id() : "");
    save_version(database, row);
    save_upload(database, row, serialized);
    raise_revision(database, row.arena);
  });
  return row;
}

PairingRow store_challenge(Store& store, const v1::ChallengeRequest& request,
                           const Principal& principal) {
  PairingRow row{.kind = std::string(waiting_challenge)};
  const ArenaRow arena = store.read([&](Database& database) {
    const ArenaAccess access(database, request.arena(), principal);
    const AccountRow student = access.student(request.id());
    require_not_dropped(student);
    v1::StoredPairing::Side& own = *row.stored.add_sides();
    own.set_entrant(student.entrant);
    own.set_version(require_playing_version(database, student).number());
    const std::vector<Entrant> entrants = load_entrants(database, access.arena());
    for (const Entrant& entrant : entrants) {
      if (entrant.id == own.entrant()) own.set_name(entrant.public_name);
    }
    *row.stored.add_sides() = opponent_named(access.arena(), entrants, request.opponent());
    return access.arena();
  });
  const std::int64_t entrant = row.stored.sides(0).entrant();
  if (row.stored.sides(1).entrant() == entrant) {
    throw Error(Error::Invalid, "that is your own entry; challenge another");
  }
  row.arena = arena.id;
  row.stored.set_time_ms(calendar_ms());
  store.write_and_wait([&](Database& database) {
    require_room_for_challenge(database, arena, entrant);
    save_pairing(database, row);
    raise_revision(database, arena.id);
  });
  return row;
}

VersionRow require_playing_version(Database& database, const AccountRow& student) {
  if (auto version = playing_version(database, student.entrant)) return std::move(*version);
  throw Error(Error::Refused, "no version has been accepted yet; upload one first");
}

}  // namespace arbiter::arena
