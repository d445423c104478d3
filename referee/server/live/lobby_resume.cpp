// Games that go on: from the store, or from a record that a caller brings.
#include <fmt/core.h>

#include "auth/visibility.hpp"
#include "game/interruption.hpp"
#include "game/replay.hpp"
#include "game/time_control.hpp"
#include "live/game_manager.hpp"
#include "live/lobby.hpp"
#include "store/profiles.hpp"

namespace arbiter {
namespace {

using PrincipalFor = std::function<Principal(const std::string& player)>;

GamePlan plan_to_continue(v1::GameRecord record, Referee& referee,
                          const PrincipalFor& principal_for) {
  GamePlan plan{.record = std::move(record)};
  plan.record.set_status(v1::STATUS_WAITING);
  plan.record.set_sequence(plan.record.sequence() + 1);
  if (plan.record.started_ms() == 0) plan.record.set_started_ms(calendar_ms());
  for (v1::SeatRecord& seat : *plan.record.mutable_seats()) {
    PlayerHandle& player = plan.players.emplace_back();
    if (seat.kind() != v1::SEAT_KIND_HOSTED) continue;
    player = referee.resolve(seat.player(), rules_of(plan.record), options_of(plan.record),
                             principal_for(seat.player()));
    seat.set_content_hash(player->facts().content_hash);
    *seat.mutable_clock() = program_clock(seat.clock());
  }
  return plan;
}

template <typename Response>
void issue_tickets(const GamePlan& plan, SeatTokens& tokens, Response& response) {
  for (Seat seat; seat.index < std::ssize(plan.players); ++seat.index) {
    if (!plan.players[seat.index]) *response.add_tickets() = tokens.issue(seat);
  }
}

// Keeps only what a restored game needs, so that a file cannot plant anything else.
void clean_for_restoring(v1::GameRecord& record) {
  record.DiscardUnknownFields();
  record.clear_id();
  record.clear_event();
  record.clear_event_key();
  record.clear_tags();
  record.clear_sequence();
  record.clear_result();
  record.clear_ended_ms();
  record.set_started_ms(std::clamp<std::int64_t>(record.started_ms(), 0, calendar_ms()));
  record.set_turn(record.moves_size());
  record.set_assisted(true);
  record.set_level(std::clamp(record.level(), 0, static_cast<int>(rules_of(record).levels.size())));
  for (v1::SeatRecord& seat : *record.mutable_seats()) {
    if (seat.kind() != v1::SEAT_KIND_HOSTED) {
      seat.set_kind(v1::SEAT_KIND_PERSON);
      seat.clear_player();
      seat.clear_content_hash();
    }
    seat.set_name(checked_name(seat.name()));
    seat.clear_log();
  }
}

}  // namespace

v1::ResumeGameResponse Lobby::resume(const v1::ResumeGameRequest& request,
                                     const Principal& principal) {
  const std::int64_t id = request.game_id();
  if (request.seat_token().empty()) principal.require(Permission::ResumeAnyGame);
  GameManager& games = referee_.games();
  const std::scoped_lock lock(resume_mutex_);
  games.recover();

  v1::ResumeGameResponse response;
  bool live = false;
  games.access_and_wait(id, request.seat_token(),
                        [&](const GameAccess& access) { live = access.live; });
  if (live) return response;

  v1::GameRecord record;
  SeatTokens tokens(referee_.store().read([&](Database& database) {
    record = load_game(database, id);
    return load_token_hashes(database, record);
  }));
  if (record.status() == v1::STATUS_OVER) return response;
  if (std::ranges::all_of(tokens.hashes(), &std::string::empty)) {
    throw Error(Error::Refused,
                fmt::format("game {} was imported, not played here, so it cannot be resumed", id));
  }
  // Its players were allowed when the game was created.
  GamePlan plan;
  try {
    plan =
        plan_to_continue(record, referee_, [](const auto&) { return Principal::the_operator(); });
  } catch (const Error& error) {
    // The error quotes a player that the caller may not have named.
    throw redacted_player_error({Error::BadData, error.what()}, principal);
  }
  const bool by_operator = request.seat_token().empty();
  if (by_operator) issue_tickets(plan, tokens, response);
  games.open(std::move(plan), tokens, {.gathering = !by_operator && !record.casual()});
  games.access_and_wait(id, request.seat_token(), [](const GameAccess&) {});
  return response;
}

v1::RestoreGameResponse Lobby::restore(v1::GameRecord record, const Principal& principal) {
  verify(record);
  if (record.status() == v1::STATUS_OVER) throw Error(Error::Refused, "that game is over");
  if (!record.casual() || !has_callers(record)) {
    throw Error(Error::Refused, "only a casual game can be restored");
  }
  clean_for_restoring(record);
  // A record may come from anyone, so it never gets to run a command, even for the operator.
  GamePlan plan = plan_to_continue(std::move(record), referee_, [&](const std::string& player) {
    return PlayerSpec::parse(player).is_path() ? principal : Principal::anonymous();
  });
  SeatTokens tokens(TokenHashes(plan.players.size()));
  v1::RestoreGameResponse response;
  issue_tickets(plan, tokens, response);
  response.set_game_id(referee_.games().open(std::move(plan), tokens));
  return response;
}

}  // namespace arbiter
