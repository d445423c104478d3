#include "gateway/remote_server.hpp"

#include <algorithm>
#include <utility>

#include "log/log.hpp"

namespace arbiter::gateway {

RemoteServer::RemoteServer(Context& context, Endpoint endpoint, std::string difficulty)
    : context_(context),
      endpoint_(std::move(endpoint)),
      difficulty_(std::move(difficulty)),
      socket_(context.loop.make_socket()),
      timer_(context.loop.make_timer([this] { changed(); })),
      allowed_(context.allowed.names(endpoint_)) {}

void RemoteServer::dial(std::function<void()> on_change) {
  on_change_ = std::move(on_change);
  const auto self = shared_from_this();
  if (!context_.allowed.may_allow(endpoint_)) {
    return context_.loop.post([self] { self->connect({}); });
  }
  context_.loop.look_up(endpoint_.host, [self](std::vector<std::string> addresses) {
    self->connect(std::move(addresses));
  });
}

// Dials the addresses that were checked. A second look-up of the name could give others.
void RemoteServer::connect(std::vector<std::string> addresses) {
  if (hung_up_) return;
  std::erase_if(addresses, [this](const std::string& address) {
    return !allowed_ && !context_.allowed.covers(address, endpoint_.port);
  });
  if (addresses.empty()) {
    problem_ = allowed_ ? title() + " cannot be reached: its name is unknown." : not_allowed();
    return changed();
  }
  allowed_ = true;
  socket_->connect(addresses, endpoint_.port, [this, self = shared_from_this()](const auto& why) {
    if (hung_up_) return;
    if (why.empty()) {
      client_.emplace(course::GameRequest{.difficulty = difficulty_}, course::Clock::now());
      read();
    } else {
      problem_ = title() + " cannot be reached: " + why + ".";
    }
    changed();
  });
}

void RemoteServer::read() {
  socket_->read([this, self = shared_from_this()](std::string_view bytes, Socket::State state) {
    if (!client_) return;
    if (state == Socket::State::Open) {
      client_->receive(bytes, course::Clock::now());
    } else {
      client_->connection_closed();
    }
    if (state == Socket::State::Open && !client_->failure()) read();
    changed();
  });
}

void RemoteServer::flush() {
  if (writing_ || !client_) return;
  std::string output = client_->take_output();
  if (output.empty()) {
    if (client_->has_left()) socket_->end_output();
    return;
  }
  writing_ = true;
  socket_->write(std::move(output), [this, self = shared_from_this()](bool sent) {
    writing_ = !sent;
    flush();
  });
}

void RemoteServer::changed() {
  const auto self = shared_from_this();
  const course::Instant now = course::Clock::now();
  if (now >= close_at_) return socket_->close();
  if (client_) {
    client_->advance(now);
    for (const std::string& comment : client_->take_comments())
      log_debug("{} says ;{}", title(), comment);
    flush();
  }
  timer_->wake_by(std::min(close_at_, client_ ? client_->deadline() : course::never));
  if (!hung_up_) on_change_();
}

void RemoteServer::play(course::Square square) {
  if (!client_) return;
  client_->play(square, course::Clock::now());
  flush();
  timer_->wake_by(client_->deadline());
}

void RemoteServer::hang_up() {
  constexpr std::chrono::seconds time_to_read_goodbye(3);
  if (std::exchange(hung_up_, true)) return;
  if (!client_) return socket_->close();
  client_->leave(course::Clock::now());
  close_at_ = course::Clock::now() + time_to_read_goodbye;
  changed();
}

std::string RemoteServer::timeout_message() const {
  if (!allowed_) return not_allowed();
  return title() + " did not answer in time" + (client_ ? client_->not_understood() : "") + ".";
}

std::string RemoteServer::not_allowed() const {
  return "This server may not dial " + to_string(endpoint_) +
         ". Its operator can allow that with --allow-remote.";
}

}  // namespace arbiter::gateway
