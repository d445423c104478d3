#include "live/lobby.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "errors/catch_error.hpp"
#include "games/registry.hpp"
#include "live/game_manager.hpp"
#include "live/game_setup.hpp"
#include "store/claimed_names.hpp"
#include "store/profiles.hpp"

namespace arbiter {
namespace {

template <typename Response>
void issue_tickets(const GamePlan& plan, SeatTokens& tokens, Response& response) {
  for (Seat seat; seat.index < std::ssize(plan.players); ++seat.index) {
    if (!plan.players[seat.index]) *response.add_tickets() = tokens.issue(seat);
  }
}

v1::CreateGameRequest queue_game(const v1::JoinQueueRequest& request, const Rules& rules,
                                 v1::SeatKind kind) {
  const Mover first =
      start_game(rules, {request.options().begin(), request.options().end()})->mover();
  v1::CreateGameRequest game;
  game.set_game(rules.name + '@' + library_hash(rules));  // these very rules, shipped or not
  *game.mutable_name_keys() = request.name_keys();
  *game.mutable_options() = request.options();
  for (Seat seat; seat.index < std::ssize(rules.seats); ++seat.index) {
    v1::SeatSpec& spec = *game.add_seats();
    spec.set_kind(kind);
    spec.set_open(seat != first.seat);
    if (!spec.open()) spec.set_name(request.name());
    *spec.mutable_clock() = request.clock();
  }
  return game;
}

}  // namespace

v1::CreateGameResponse Lobby::create(const v1::CreateGameRequest& request,
                                     const Principal& principal) {
  return open(request, principal, false);
}

v1::Ticket Lobby::join(std::int64_t game_id, Newcomer newcomer) {
  newcomer.name = checked_name(newcomer.name);
  const auto live_game = std::dynamic_pointer_cast<LiveGame>(referee_.games().find(game_id));
  v1::Ticket ticket;
  wait_for([&](Store::Done done) {
    const auto seated = [&](const v1::Ticket& given) { ticket = given; };
    if (live_game && live_game->join(newcomer, seated, std::move(done))) return;
    throw Error(Error::Refused, fmt::format("game {} is not waiting for a player", game_id));
  });
  return ticket;
}

v1::JoinQueueResponse Lobby::join_queue(const v1::JoinQueueRequest& request,
                                        const Principal& principal) {
  const Rules& rules = referee_.rules(request.game(), principal);
  const bool person =
      request.kind() == v1::SEAT_KIND_UNSPECIFIED || request.kind() == v1::SEAT_KIND_PERSON;
  if (!person && request.kind() != v1::SEAT_KIND_PROGRAM) {
    throw Error(Error::Invalid, "only a person or a program can join a queue");
  }
  const v1::SeatKind kind = person ? v1::SEAT_KIND_PERSON : v1::SEAT_KIND_PROGRAM;
  const auto game = queue_game(request, rules, kind);
  if (has_chosen_position(game)) {
    throw Error(Error::Invalid, "a game from a queue starts from the usual position");
  }
  const std::string usual = person ? "people" : "programs";
  // Each variant has queues of its own, so nobody is given rules that they did not ask for.
  const std::string queue =
      game.game() + " " + variant_of(rules, {request.options().begin(), request.options().end()}) +
      "\n" + (request.queue().empty() ? usual : checked_name(request.queue()));

  require_name_key(referee_.store(), request.name(), request.name_keys());
  const std::string name = checked_name(request.name());
  const std::string identity = person ? lower_case(name) : request.client_id().substr(0, 64);
  v1::JoinQueueResponse response;
  while (true) {
    std::promise<v1::CreateGameResponse> opened;
    const auto seat = queues_.take_or_offer(queue, {identity, request.clock(), opened.get_future()},
                                            game.seats_size() - 1);
    if (!seat) {
      v1::CreateGameResponse created;
      const auto failure = catch_error(
          [&] { created = open(game, Principal::anonymous(principal.caller()), true); });
      opened.set_value(created);
      if (failure) throw Error(*failure);
      response.set_game_id(created.game_id());
      *response.mutable_ticket() = created.tickets(0);
      return response;
    }
    const v1::CreateGameResponse& waiting = seat->game.get();
    if (waiting.game_id() == 0) continue;
    const auto failure = catch_error([&] {
      *response.mutable_ticket() = join(
          waiting.game_id(), {waiting.invitations(seat->index).code(), name, kind, seat->clock});
    });
    if (failure && failure->kind() != Error::Refused) throw Error(*failure);
    response.set_game_id(waiting.game_id());
    if (!failure) return response;
  }
}

v1::CreateGameResponse Lobby::open(const v1::CreateGameRequest& request, const Principal& principal,
                                   bool queued) {
  GamePlan plan = plan_new_game(referee_, request, principal);
  require_name_keys(referee_.store(), request);
  SeatTokens tokens(TokenHashes(request.seats_size()));
  v1::CreateGameResponse response;
  for (Seat seat; seat.index < request.seats_size(); ++seat.index) {
    if (request.seats(seat.index).open()) {
      *response.add_invitations() = tokens.invite(seat);
    } else if (!plan.players[seat.index]) {
      *response.add_tickets() = tokens.issue(seat);
    }
  }
  response.set_game_id(referee_.games().open(std::move(plan), tokens,
                                             {.queued = queued, .caller = principal.caller()}));
  return response;
}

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
  GamePlan plan = plan_resumed_game(referee_, record, principal);
  const bool by_operator = request.seat_token().empty();
  if (by_operator) issue_tickets(plan, tokens, response);
  games.open(std::move(plan), tokens,
             {.gathering = !by_operator && !record.casual(), .caller = principal.caller()});
  games.access_and_wait(id, request.seat_token(), [](const GameAccess&) {});
  return response;
}

v1::RestoreGameResponse Lobby::restore(v1::GameRecord record, const Principal& principal) {
  GamePlan plan = plan_restored_game(referee_, std::move(record), principal);
  SeatTokens tokens(TokenHashes(plan.players.size()));
  v1::RestoreGameResponse response;
  issue_tickets(plan, tokens, response);
  response.set_game_id(
      referee_.games().open(std::move(plan), tokens, {.caller = principal.caller()}));
  return response;
}

}  // namespace arbiter
