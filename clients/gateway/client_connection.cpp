#include "gateway/client_connection.hpp"

#include <algorithm>
#include <utility>

namespace arbiter::gateway {
namespace {

// For a write to end when no more can be queued behind it, and for a client to close after us.
constexpr std::chrono::seconds grace(5);

}  // namespace

ClientConnection::ClientConnection(Context& context, std::unique_ptr<Socket> socket,
                                   std::string address)
    : context_(context),
      socket_(std::move(socket)),
      address_(std::move(address)),
      timer_(context.loop.make_timer([this] { shared_from_this()->pump(); })),
      session_(context.settings.limits, course::Clock::now()) {}

void ClientConnection::start(const std::string& id, Quota::Handle place,
                             std::function<void()> on_gone) {
  place_ = std::move(place);
  on_gone_ = std::move(on_gone);
  dispatcher_.emplace(context_, context_.referee.on_behalf_of(address_, id),
                      [&loop = context_.loop, weak = weak_from_this()](auto event) {
                        loop.post([weak, event = std::move(event)] {
                          const auto self = weak.lock();
                          if (!self) return;
                          event(self->session_);
                          self->pump();
                        });
                      });
  pump();
}

void ClientConnection::dismiss(std::string_view reason) {
  session_.dismiss(reason);
  pump();
}

void ClientConnection::make_room() {
  dismiss("The server needs room for other players. Goodbye.");
  finish();
}

void ClientConnection::pump() {
  if (!on_gone_) return;
  const Instant now = course::Clock::now();
  if (now >= cut_off_at_) return finish();
  session_.advance(now);
  place_->set_idle_at(std::chrono::time_point_cast<Duration>(session_.last_active()) +
                      (session_.is_playing() ? idle_during_play : idle_before_play));
  for (const std::string& comment : session_.take_comments()) {
    context_.comments.write(address_, comment, now);
  }
  carry_out_requests();
  write(now);

  const std::size_t queued = session_.outbox().size();
  const bool full = queued > context_.settings.limits.queued_bytes;
  const bool closed = session_.is_closed();
  // Closing with input unread would reset the connection, and the client could lose the last lines.
  if (closed && queued == 0 && !writing_ && !std::exchange(output_ended_, true)) {
    socket_->end_output();
  }
  if (output_ended_ && input_ended_) return finish();
  if (output_ended_ || (writing_ && (full || closed))) {
    cut_off_at_ = std::min(cut_off_at_, now + grace);
  }
  if (closed || session_.wants_input()) read();
  timer_->wake_by(std::min(
      {session_.deadline(), cut_off_at_, writing_ ? never : session_.outbox().deadline()}));
}

void ClientConnection::read() {
  if (input_ended_ || std::exchange(reading_, true)) return;
  socket_->read([this, self = shared_from_this()](std::string_view bytes, Socket::State state) {
    reading_ = false;
    if (state == Socket::State::Broken) return finish();
    input_ended_ = state == Socket::State::InputEnded;
    if (input_ended_) {
      session_.end_of_input(course::Clock::now());
    } else if (!session_.is_closed()) {
      session_.receive(bytes, course::Clock::now());
    }
    pump();
  });
}

void ClientConnection::write(Instant now) {
  if (writing_) return;
  std::string bytes = session_.outbox().take(now);
  if (bytes.empty()) return;
  writing_ = true;
  socket_->write(std::move(bytes), [this, self = shared_from_this()](bool sent) {
    writing_ = false;
    if (!sent) return finish();
    cut_off_at_ = never;
    session_.outbox().written(course::Clock::now());
    pump();
  });
}

void ClientConnection::carry_out_requests() {
  for (const Request& request : session_.take_requests()) {
    if (dispatcher_) dispatcher_->carry_out(request);
  }
}

void ClientConnection::finish() {
  if (!on_gone_) return;
  session_.drop_out();
  carry_out_requests();
  socket_->close();
  place_ = nullptr;
  std::exchange(on_gone_, nullptr)();
}

}  // namespace arbiter::gateway
