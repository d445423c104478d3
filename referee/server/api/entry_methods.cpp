// The methods of ArenaService that concern one entrant's versions and games.
#include <fmt/format.h>

#include "api/arena_methods.hpp"
#include "api/paging.hpp"
#include "arena/downloads.hpp"
#include "arena/sign_in.hpp"
#include "arena/versions.hpp"
#include "crypto/digest.hpp"
#include "live/game_manager.hpp"

namespace arbiter::arena {
namespace {

int playing_number(Database& database, std::int64_t entrant) {
  const auto playing = playing_version(database, entrant);
  return playing ? playing->number() : 0;
}

// A page token is the number or the id of the first item.
template <typename Request>
std::int64_t newest_wanted(const Request& request) {
  return request.page_token().empty() ? INT64_MAX : page_start(request);
}

v1::GetVersionResponse get_version(Database& database, const ArenaAccess& access,
                                   const v1::GetVersionRequest& request) {
  const std::int64_t entrant = access.student(request.id()).entrant;
  const auto version = find_version(database, entrant, request.number());
  if (!version)
    throw Error(Error::NotFound, fmt::format("there is no version {}", request.number()));
  const bool is_rated = version->version().state() == v1::VERSION_STATE_ACCEPTED;
  v1::GetVersionResponse response;
  *response.mutable_version() = version_view(
      database, *version, playing_number(database, entrant),
      is_rated ? load_ratings(database, version->arena, all_ratings_report) : v1::StoredRatings());
  response.mutable_version()->set_log(find_log(database, *version).value_or(""));
  return response;
}

v1::ListVersionsResponse list_versions(Database& database, const ArenaAccess& access,
                                       const v1::ListVersionsRequest& request) {
  const std::int64_t entrant = access.student(request.id()).entrant;
  const auto ratings = load_ratings(database, access.arena().id, all_ratings_report);
  const int playing = playing_number(database, entrant);
  const int size = page_size(request);
  v1::ListVersionsResponse response;
  for (const VersionRow& row : load_versions(database, entrant, newest_wanted(request), size + 1)) {
    if (response.versions_size() == size) {
      response.set_next_page_token(std::to_string(row.number()));
    } else {
      *response.add_versions() = version_view(database, row, playing, ratings);
    }
  }
  return response;
}

v1::ListPairingsResponse list_pairings(Store& store, ArenaJobs& jobs,
                                       const v1::ListPairingsRequest& request,
                                       const Principal& principal) {
  AccountRow student;
  int size = 0;
  const auto rows = read_arena(
      store, request.arena(), principal, [&](Database& database, const ArenaAccess& access) {
        student = access.student(request.id());
        size = page_size(request);
        return load_pairings(database, student.entrant, newest_wanted(request), size + 1);
      });
  const bool solo = jobs.builds(student.arena)->conditions().solo();
  v1::ListPairingsResponse response;
  for (const PairingRow& row : rows) {
    if (response.pairings_size() == size) {
      response.set_next_page_token(std::to_string(row.id));
    } else {
      *response.add_pairings() = pairing_view(row, student.entrant, solo);
    }
  }
  return response;
}

// A connection to the database is held for one version at a time, however slowly the caller reads.
void download(Store& store, const v1::DownloadVersionsRequest& request, Call& call) {
  const auto downloads = read_arena(store, request.arena(), call.principal(),
                                    [&](Database& database, const ArenaAccess& access) {
                                      return list_downloads(database, access, request);
                                    });
  for (const Download& item : downloads) {
    if (call.stop_token().stop_requested()) throw Error(Error::Cancelled, "it was cancelled");
    v1::DownloadVersionsResponse response;
    store.read([&](Database& database) {
      require_still_signed_in(database, item.version.arena, call.principal());
      auto upload = find_upload(database, item.version);
      if (!upload) return;  // it was pruned meanwhile
      response.set_folder(item.folder);
      *response.mutable_upload() = std::move(*upload);
      *response.mutable_version() = version_view(database, item.version, item.playing, {});
    });
    if (response.has_upload()) call.send(std::move(response));
  }
}

v1::PlayOwnBotResponse play_own_bot(Referee& referee, ArenaJobs& jobs,
                                    const v1::PlayOwnBotRequest& request, const Call& call) {
  std::string name;
  const VersionRow version =
      read_arena(referee.store(), request.arena(), call.principal(),
                 [&](Database& database, const ArenaAccess& access) {
                   const AccountRow student = access.student(request.id());
                   name = account_view(database, access.arena(), student).pseudonym();
                   return require_playing_version(database, student);
                 });
  const std::shared_ptr<Builds> builds = jobs.builds(version.arena);
  const tournament::Conditions& conditions = builds->conditions();
  if (conditions.solo()) {
    throw Error(Error::Refused,
                conditions.rules().title + " has one seat, so there is no opponent");
  }
  if (request.seat() != 0 && request.seat() != 1) throw Error(Error::Invalid, "the seat is 0 or 1");
  const PlayerHandle bot = builds->player_of(version, call.stop_token());

  GamePlan plan{new_game(conditions.rules(), conditions.options(), {}), {}};
  for (const int seat : {0, 1}) {
    if (seat == request.seat()) {
      add_caller_seat(plan.record, "", v1::SEAT_KIND_PERSON, {});
      plan.players.emplace_back();
      continue;
    }
    add_hosted_seat(plan.record, name, bot->facts(), conditions.settings().clock());
    plan.players.push_back(bot);
    v1::SeatOwner& owner = *plan.record.mutable_seats(seat)->mutable_owner();
    owner.set_arena(version.arena);
    owner.set_entrant(version.entrant);
  }
  set_seeds(plan.record, unguessable_seed(), unguessable_seed());
  plan.record.set_casual(true);
  SeatTokens tokens(TokenHashes(2));
  v1::PlayOwnBotResponse response;
  *response.mutable_ticket() = tokens.issue(Seat{request.seat()});
  response.set_game_id(
      referee.games().open(std::move(plan), tokens, {.caller = call.principal().caller()}));
  return response;
}

}  // namespace

void add_entry_methods(Router& router, Referee& referee, ArenaJobs& jobs) {
  Store& store = referee.store();
  router.unary<v1::SubmitRequest>([&](const auto& request, Call& call) {
    v1::SubmitResponse response;
    const VersionRow stored = store_upload(store, request, call.principal(), call.received_ms());
    *response.mutable_version() = stored.version();
    jobs.attend(stored.arena);
    return response;
  });
  router.unary<v1::GetVersionRequest>([&](const auto& request, Call& call) {
    return read_arena(store, request.arena(), call.principal(),
                      [&](Database& database, const ArenaAccess& access) {
                        return get_version(database, access, request);
                      });
  });
  router.unary<v1::ListVersionsRequest>([&](const auto& request, Call& call) {
    return read_arena(store, request.arena(), call.principal(),
                      [&](Database& database, const ArenaAccess& access) {
                        return list_versions(database, access, request);
                      });
  });
  router.stream<v1::DownloadVersionsRequest>(
      [&](const auto& request, Call& call) { download(store, request, call); });
  router.unary<v1::ListPairingsRequest>([&](const auto& request, Call& call) {
    return list_pairings(store, jobs, request, call.principal());
  });
  router.unary<v1::ChallengeRequest>([&](const auto& request, Call& call) {
    const PairingRow stored = store_challenge(store, request, call.principal());
    jobs.wake();
    v1::ChallengeResponse response;
    *response.mutable_pairing() = pairing_view(stored, stored.stored.sides(0).entrant(), false);
    return response;
  });
  router.unary<v1::PlayOwnBotRequest>(
      [&](const auto& request, Call& call) { return play_own_bot(referee, jobs, request, call); },
      Router::Thread::Own);
}

}  // namespace arbiter::arena
