#include "gateway/desk.hpp"

#include <utility>

#include <arbiter/v1/plugin_service.pb.h>

namespace arbiter::gateway {
namespace {

// Where the referee is, and what gRPC makes of it, is no business of a client's.
std::optional<Error> for_client(const std::optional<Error>& error) {
  const bool gone =
      error && (error->kind() == Error::Unavailable || error->kind() == Error::Cancelled);
  return gone ? Error(Error::Unavailable, std::string(referee_gone)) : error;
}

void list_plugins(Caller& caller, const std::string& page, Reply reply,
                  const std::function<void(Reply)>& done) {
  v1::ListPluginsRequest request;
  request.set_game("reversi");
  request.set_page_token(page);
  caller.call<v1::ListPluginsResponse>(
      request, [&caller, reply = std::move(reply), done](const v1::ListPluginsResponse& response,
                                                         const auto& error) mutable {
        reply.error = for_client(error);
        for (const v1::Plugin& plugin : response.plugins()) {
          reply.plugins.push_back({plugin.name(), plugin.description()});
        }
        if (response.next_page_token().empty()) return done(std::move(reply));
        list_plugins(caller, response.next_page_token(), std::move(reply), done);
      });
}

}  // namespace

void Desk::carry_out(const Request& request) {
  switch (request.kind) {
    case Request::PlayAi:
      return play_ai(request);
    case Request::WaitHuman:
      seat_ = std::make_shared<HeldSeat>(context_.caller, watcher());
      return seat_->join_queue(request.name, done());
    case Request::Dial:
      relay_ = std::make_shared<Relay>(context_, watcher());
      return relay_->dial(request, replier());
    case Request::StartRelay:
      return relay_->start(request.opponent, done());
    case Request::Move:
      return seat_->move(to_string(request.square), done());
    case Request::Undo:
      return seat_->undo(done());
    case Request::Redo:
      return seat_->redo(done());
    case Request::ListPlugins:
      return list_plugins(context_.caller, "", {}, replier());
    case Request::GetStanding:
      return get_standing(request.name);
    case Request::Leave:
      return leave(request.leaving);
  }
}

void Desk::play_ai(const Request& request) {
  v1::SeatSpec person;
  person.set_name(request.name);
  seat_ = std::make_shared<HeldSeat>(context_.caller, watcher());
  seat_->create(
      order_game(request.color, request.color, person, request.opponent, context_.settings),
      done());
}

void Desk::get_standing(const std::string& name) {
  v1::GetProfileRequest request;
  request.set_name(name);
  context_.caller.call<v1::GetProfileResponse>(request, [reply = replier()](const auto& response,
                                                                            const auto& error) {
    reply(error ? Reply{for_client(error)} : Reply{.standing = to_standing(response.profile())});
  });
}

// A relay that is still here beside a seat is one whose dialling failed.
void Desk::leave(Leaving leaving) {
  const auto left = [tell = tell_] { tell([](Session& session) { session.has_left(); }); };
  if (seat_) return seat_->leave(leaving, left);
  if (relay_) return relay_->leave(left);
  left();
}

HeldSeat::Watcher Desk::watcher() const {
  return {[tell = tell_](const Snapshot& snapshot) {
            tell([snapshot](Session& session) { session.update(snapshot); });
          },
          [tell = tell_](const Error& /*error*/) {
            tell([](Session& session) { session.dismiss(referee_gone); });
          }};
}

std::function<void(Reply)> Desk::replier() const {
  return [tell = tell_](Reply reply) {
    tell([reply = std::move(reply)](Session& session) { session.reply(reply); });
  };
}

Done Desk::done() const {
  return [reply = replier()](const std::optional<Error>& error) { reply({for_client(error)}); };
}

}  // namespace arbiter::gateway
