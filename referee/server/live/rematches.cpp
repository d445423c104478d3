#include "live/rematches.hpp"

#include <algorithm>

#include "game/interruption.hpp"
#include "game/status.hpp"
#include "live/game_manager.hpp"
#include "live/lobby.hpp"
#include "messages/game_spec.hpp"
#include "store/claimed_names.hpp"

namespace arbiter {
namespace {

void require_rematchable(const Game& game) {
  const v1::GameRecord& record = game.record();
  const auto people =
      std::ranges::count(record.seats(), v1::SEAT_KIND_PERSON, &v1::SeatRecord::kind);
  if (!game.is_over()) throw Error(Error::Refused, "the game is not over yet");
  if (record.casual() || record.started_ms() == 0 || people != 2 || record.seats_size() != 2) {
    throw Error(Error::Refused, "only a game between two people who met here has a rematch");
  }
}

}  // namespace

v1::RematchResponse Rematches::answer(const v1::RematchRequest& request,
                                      const Principal& principal) {
  GameManager& games = referee_.games();
  v1::GameRecord finished;
  Seat seat;
  std::string name;
  games.access_and_wait(request.game_id(), request.seat_token(), [&](const GameAccess& access) {
    seat = access.seat();
    require_rematchable(access.game);
    finished = access.game.record();
    name = display_name(access.game, seat);
  });

  const std::scoped_lock lock(mutex_);
  std::erase_if(offers_, [&](const auto& entry) {
    const auto game = games.find(entry.second.game_id);
    return !game || !is_live(game->summary().status());
  });
  auto found = offers_.find(finished.id());
  if (request.decline()) {
    if (found != offers_.end() && !found->second.tickets.contains(seat)) {
      decline(found->second, name);
      offers_.erase(found);
    }
    return {};
  }
  if (found == offers_.end()) {
    found = offers_.emplace(finished.id(), make_offer(request, finished, seat, principal)).first;
  }
  Offer& offer = found->second;
  if (!offer.tickets.contains(seat)) {
    require_name_key(referee_.store(), request.name(), request.name_keys());
    offer.tickets.emplace(seat,
                          referee_.lobby().join(offer.game_id, {offer.invitation, request.name()}));
  }
  v1::RematchResponse response;
  response.set_game_id(offer.game_id);
  *response.mutable_ticket() = offer.tickets.at(seat);
  return response;
}

v1::GetRematchResponse Rematches::offer_after(std::int64_t game_id) {
  const std::scoped_lock lock(mutex_);
  v1::GetRematchResponse response;
  const auto found = offers_.find(game_id);
  if (found != offers_.end() && found->second.tickets.size() == 1 &&
      referee_.games().find(found->second.game_id)) {
    response.set_offered_by(found->second.tickets.begin()->first.index);
  }
  return response;
}

// Each person takes the other's seat, and keeps their own clock.
Rematches::Offer Rematches::make_offer(const v1::RematchRequest& request,
                                       const v1::GameRecord& finished, Seat seat,
                                       const Principal& principal) {
  v1::CreateGameRequest game;
  game.set_game(game_spec(finished));
  *game.mutable_options() = finished.options();
  *game.mutable_name_keys() = request.name_keys();
  for (const int before : {1, 0}) {
    v1::SeatSpec& spec = *game.add_seats();
    *spec.mutable_clock() = finished.seats(before).clock();
    spec.set_open(before != seat.index);
    if (!spec.open()) spec.set_name(request.name());
  }
  const v1::CreateGameResponse created = referee_.lobby().create(game, principal);
  return {created.game_id(), created.invitations(0).code(), {{seat, created.tickets(0)}}};
}

void Rematches::decline(const Offer& offer, const std::string& name) {
  referee_.games().access_and_wait(offer.game_id, "", [&](const GameAccess& access) {
    if (access.game.is_over()) return;
    call_off(access.game.annotate(), v1::ENDING_ABORTED, name + " declined the rematch");
  });
}

}  // namespace arbiter
