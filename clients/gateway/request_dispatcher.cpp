#include "gateway/request_dispatcher.hpp"

#include <utility>

#include <arbiter/v1/plugin_service.pb.h>

namespace arbiter::gateway {
namespace {

// Hides the referee's address and gRPC's wording from the client.
std::optional<Error> for_client(const std::optional<Error>& error) {
  const bool gone =
      error && (error->kind() == Error::Unavailable || error->kind() == Error::Cancelled);
  return gone ? Error(Error::Unavailable, std::string(referee_gone)) : error;
}

void list_plugins(AsyncReferee referee, const std::string& page, Reply reply,
                  const std::function<void(Reply)>& done) {
  v1::ListPluginsRequest request;
  request.set_game(course_game);
  request.set_page_token(page);
  referee.call<v1::ListPluginsResponse>(
      request, [referee, reply = std::move(reply), done](const v1::ListPluginsResponse& response,
                                                         const auto& error) mutable {
        reply.error = for_client(error);
        for (const v1::Plugin& plugin : response.plugins()) {
          reply.plugins.push_back({plugin.name(), plugin.description()});
        }
        if (response.next_page_token().empty()) return done(std::move(reply));
        list_plugins(referee, response.next_page_token(), std::move(reply), done);
      });
}

}  // namespace

void RequestDispatcher::carry_out(const Request& request) {
  switch (request.kind) {
    case Request::PlayAi:
      return play_ai(request);
    case Request::WaitHuman:
      seat_ = std::make_shared<HeldSeat>(referee_, watcher());
      return seat_->join_queue(request.name, request.name_key, done());
    case Request::Dial:
      remote_game_ = std::make_shared<RemoteGame>(context_, referee_, watcher());
      return remote_game_->dial(request, replier());
    case Request::StartRemoteGame:
      return remote_game_->start(request.opponent, done());
    case Request::Move:
      return seat_->move(to_string(request.square), done());
    case Request::Undo:
      return seat_->undo(done());
    case Request::Redo:
      return seat_->redo(done());
    case Request::ListPlugins:
      return list_plugins(referee_, "", {}, replier());
    case Request::GetStanding:
      return get_standing(request);
    case Request::ClaimName:
      return claim_name(request);
    case Request::Leave:
      return leave(request.leaving);
  }
}

void RequestDispatcher::play_ai(const Request& request) {
  v1::SeatSpec person;
  person.set_name(request.name);
  seat_ = std::make_shared<HeldSeat>(referee_, watcher());
  GameCreation creation =
      game_against_ai(request.color, request.color, person, request.opponent, context_.settings);
  creation.request.add_name_keys(request.name_key);
  seat_->create(creation, done());
}

void RequestDispatcher::get_standing(const Request& asked) {
  v1::GetProfileRequest request;
  request.set_game(course_game);
  request.set_name(asked.name);
  request.add_name_keys(asked.name_key);
  referee_.call<v1::GetProfileResponse>(
      request, [reply = replier()](const auto& response, const auto& error) {
        if (error) return reply({for_client(error)});
        Standing standing = to_standing(response.profile());
        standing.needs_key = response.needs_key();
        reply({.standing = std::move(standing)});
      });
}

void RequestDispatcher::claim_name(const Request& asked) {
  v1::ClaimNameRequest request;
  request.set_name(asked.name);
  request.set_key(asked.name_key);
  referee_.call<v1::ClaimNameResponse>(
      request, [done = done()](const auto& /*response*/, const auto& error) { done(error); });
}

// If there is both a seat and a remote game, dialling failed and the client chose another mode.
void RequestDispatcher::leave(Leaving leaving) {
  const auto left = [notify = notify_] { notify([](Session& session) { session.has_left(); }); };
  if (seat_) return seat_->leave(leaving, left);
  if (remote_game_) return remote_game_->leave(left);
  left();
}

HeldSeat::Watcher RequestDispatcher::watcher() const {
  return {[notify = notify_](const Snapshot& snapshot) {
            notify([snapshot](Session& session) { session.update(snapshot); });
          },
          [notify = notify_](const Error& /*error*/) {
            notify([](Session& session) { session.dismiss(referee_gone); });
          }};
}

std::function<void(Reply)> RequestDispatcher::replier() const {
  return [notify = notify_](Reply reply) {
    notify([reply = std::move(reply)](Session& session) { session.reply(reply); });
  };
}

Done RequestDispatcher::done() const {
  return [reply = replier()](const std::optional<Error>& error) { reply({for_client(error)}); };
}

}  // namespace arbiter::gateway
