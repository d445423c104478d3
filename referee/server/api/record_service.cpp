#include <fmt/format.h>

#include <arbiter/v1/record_service.pb.h>

#include "api/paging.hpp"
#include "api/services.hpp"
#include "errors/catch_error.hpp"
#include "game/move_report.hpp"
#include "game/replay.hpp"
#include "games/registry.hpp"
#include "live/game_manager.hpp"
#include "live/lobby.hpp"
#include "store/claimed_names.hpp"

namespace arbiter {
namespace {

// A page stops growing here, well below the 4 MB that gRPC clients accept by default.
constexpr std::size_t page_bytes = 1 << 20;

// It also ends after this many games that the caller may not have.
constexpr int max_withheld = 1000;

// Throws unless the caller may have the record.
void require_readable(const RulesRegistry& registry, const v1::GameRecord& record, Viewer viewer,
                      const Principal& principal) {
  const bool lacks_library =
      !record.rules_file().empty() && catch_error([&] { rules_of(registry, record); });
  if (has_private_deal(registry, record)) principal.require(Permission::ReadAnyGame);
  if (record.status() == v1::STATUS_OVER) return;
  if (lacks_library) return principal.require(Permission::ReadAnyGame);
  const Rules& rules = rules_of(registry, record);
  if (rules.has_chance || rules.has_secrets) {
    throw Error(Error::Refused, fmt::format("game {} is unfinished and its record would give away "
                                            "secrets, so it stays in the referee's store",
                                            record.id()));
  }
  if (!viewer || !record.casual()) principal.require(Permission::ReadAnyGame);
}

// A stored game of a library needs no replay to be handed over, so it outlives its rules.
std::optional<v1::GameRecord> record_without_rules(Referee& referee, std::int64_t id) {
  v1::GameRecord record =
      referee.store().read([&](Database& database) { return load_game(database, id); });
  return record.rules_file().empty() ? std::nullopt : std::optional(std::move(record));
}

void send_record(Referee& referee, const v1::GetRecordRequest& request, Call& call) {
  v1::GetRecordResponse response;
  Viewer viewer;
  try {
    referee.games().access_and_wait(
        request.game_id(), request.seat_token(), [&](const GameAccess& access) {
          viewer = access.viewer;
          require_readable(referee.registry(), access.game.record(), viewer, call.principal());
          v1::GameRecord& record = *response.mutable_record() = access.game.record();
          if (const auto mover = access.game.to_move()) {
            v1::SeatRecord& seat = *record.mutable_seats(mover->index);
            seat.set_pending_us(seat.pending_us() +
                                (access.live ? access.timing.charged.count() : 0));
          }
        });
  } catch (const Error& error) {
    const bool is_of_rules = error.kind() == Error::BadData || error.kind() == Error::Failed;
    auto record = is_of_rules ? record_without_rules(referee, request.game_id()) : std::nullopt;
    if (!record) throw;
    require_readable(referee.registry(), *record, spectator, call.principal());
    *response.mutable_record() = std::move(*record);
  }
  call.send(std::move(response), viewer);
}

v1::ListRecordsResponse list_records(Referee& referee, const v1::ListRecordsRequest& request,
                                     const Principal& principal) {
  const RulesRegistry& registry = referee.registry();
  const GameFilter filter{.game = referee.stored_game_name(request.game()),
                          .name = request.name(),
                          .event = request.event(),
                          .after_id = page_start(request)};
  const int size = page_size(request);
  v1::ListRecordsResponse response;
  std::size_t bytes = 0;
  int withheld = 0;
  referee.store().read([&](Database& database) {
    visit_games(
        database, filter,
        [&](const v1::GameRecord& record) {
          if (response.records_size() == size || bytes > page_bytes || withheld == max_withheld) {
            response.set_next_page_token(std::to_string(record.id() - 1));
            return false;
          }
          if (catch_error([&] { require_readable(registry, record, spectator, principal); })) {
            ++withheld;
          } else {
            bytes += (*response.add_records() = record).ByteSizeLong();
          }
          return true;
        },
        note_damage_in(response));
  });
  return response;
}

// Text from a file is shown to others later, and a tournament must not take the game for its own.
void clean_for_import(v1::GameRecord& record) {
  if (record.status() != v1::STATUS_OVER) record.set_status(v1::STATUS_SUSPENDED);
  record.clear_event_key();
  record.set_event(printable(record.event()));
  record.set_turn(record.moves_size());
  record.set_sequence(std::clamp<std::int64_t>(record.sequence(), 1, INT32_MAX));
  for (v1::SeatRecord& seat : *record.mutable_seats()) {
    seat.set_name(printable(seat.name()));
    seat.set_player(printable(seat.player()));
    seat.set_log(printable(seat.log(), "\n\t"));
  }
  limit_reports(record);
  if (!record.has_result()) return;
  v1::Result& result = *record.mutable_result();
  result.set_reason(printable(result.reason()));
  if (!result.has_fault()) return;
  v1::FaultReport& fault = *result.mutable_fault();
  for (std::string* text : {fault.mutable_position(), fault.mutable_log_tail(),
                            fault.mutable_replay_command(), fault.mutable_backtrace()}) {
    *text = printable(*text, "\n\t");
  }
}

v1::ImportRecordsResponse import_records(Referee& referee, v1::ImportRecordsRequest request) {
  const auto is_key = [](const std::string& key) { return !key.empty() && key.size() <= 256; };
  if (!request.keys().empty() && (request.keys_size() != request.records_size() ||
                                  !std::ranges::all_of(request.keys(), is_key))) {
    throw Error(Error::Invalid, "give no keys, or one of 1 to 256 bytes for each record");
  }
  int number = 0;
  for (const v1::GameRecord& record : request.records()) {
    try {
      ++number;
      verify(referee.registry(), record);
    } catch (const Error& error) {
      throw error.at(fmt::format("game {}", number));
    }
  }
  v1::ImportRecordsResponse response;
  for (v1::GameRecord& record : *request.mutable_records()) {
    clean_for_import(record);
    record.set_id(referee.store().new_game_id());
  }
  referee.store().write_and_wait([&](Database& database) {
    for (int index = 0; index < request.records_size(); ++index) {
      const v1::GameRecord& record = request.records(index);
      const std::int64_t id =
          import_once(database, record, request.keys().empty() ? "" : request.keys(index));
      response.add_game_ids(id);
      if (id != record.id()) response.set_already_stored(response.already_stored() + 1);
    }
  });
  return response;
}

}  // namespace

void add_record_service(Router& router, Referee& referee) {
  router.deferred<v1::GetRecordRequest>(Router::Thread::Pool,
                                        [&](const auto& request, const CallHandle& call) {
                                          send_record(referee, request, *call);
                                          call->finish();
                                        });
  router.unary<v1::ListRecordsRequest>([&](const auto& request, Call& call) {
    return list_records(referee, request, call.principal());
  });
  router.unary<v1::ImportRecordsRequest>([&](const auto& request, Call& call) {
    call.principal().require(Permission::ImportGames);
    return import_records(referee, request);
  });
  router.unary<v1::RestoreGameRequest>([&](const auto& request, Call& call) {
    require_name_keys(referee.store(), request);
    return referee.lobby().restore(request.record(), call.principal());
  });
}

}  // namespace arbiter
