#include "gateway/session.hpp"

#include <algorithm>

namespace arbiter::gateway {

Session::Session(const Limits& limits, Instant now)
    : limits_(limits), inbox_(limits.line_bytes, now), now_(now), last_step_(now) {
  writer_.say("WELCOME");
}

void Session::receive(std::string_view bytes, Instant now) {
  outbox().add_urgent(inbox_.receive(bytes, now));
}

void Session::drop_out() {
  if (stage_ < Stage::Leaving) leave(way_of_dropping_out());
}

void Session::update(Snapshot snapshot) {
  // Whoever was first in the queue is White here, even in a game that a browser opened as Black.
  if (!latest_ && mode_ == Mode::WaitHuman) mirrored_ = snapshot.game.first() == Color::Black;
  latest_ = mirrored_ ? snapshot.mirrored() : std::move(snapshot);
}

void Session::has_left() {
  if (stage_ != Stage::Leaving) return;
  if (owes_ok_) writer_.say("OK");
  close();
}

void Session::dismiss(std::string_view reason) {
  if (stage_ == Stage::Closed) return;
  if (stage_ < Stage::Leaving)
    leave(stage_ == Stage::Starting ? Leaving::Abort : Leaving::Disconnect);
  writer_.closing_comment(reason);
  close();
}

void Session::advance(Instant now) {
  now_ = now;
  if (!listening_) inbox_.restart_silence(now);
  inbox_.advance(now);
  while (stage_ < Stage::Leaving && step()) last_step_ = now;
  listening_ = wants_input();
  if (now < idle_deadline()) return;
  const bool unpaired = stage_ == Stage::Starting;
  drop_out();
  writer_.closing_comment(unpaired ? "Nobody has come to play. Goodbye."
                                   : "You have been idle for too long. Goodbye.");
}

Instant Session::deadline() const {
  if (stage_ >= Stage::Leaving) return never;
  return std::min({inbox_.deadline(), idle_deadline(), on_reply_ ? never : start_at_, abort_at_});
}

bool Session::wants_input() const {
  constexpr std::size_t max_typed_ahead = 256;
  return !inbox_.ended() && inbox_.commands().size() < max_typed_ahead &&
         writer_.outbox().size() <= limits_.queued_bytes;
}

// Does one thing, or returns false.
bool Session::step() {
  if (on_reply_ && reply_) {
    const Reply reply = std::move(*reply_);
    reply_.reset();
    std::exchange(on_reply_, nullptr)(reply);
    return true;
  }
  if (on_reply_) return stage_ == Stage::Dialling && answer_next_command();
  if (catch_up() || answer_next_command()) return true;
  const bool all_answered = inbox_.ended() && inbox_.commands().empty() && !ai_is_thinking();
  const bool watching = mode_ == Mode::RemoteAi;
  if (all_answered && !watching) {
    drop_out();
    return true;
  }
  if (now_ < start_at_) return false;
  start();
  return true;
}

// Commands are answered in order, each after the AI's reply to the move before. Only `abort` stops
// waiting for that reply.
bool Session::answer_next_command() {
  constexpr std::chrono::seconds abort_timeout(2);
  std::deque<ReceivedCommand>& commands = inbox_.commands();
  if (commands.empty() || outbox().size() > limits_.queued_bytes) return false;
  if (stage_ == Stage::Dialling || ai_is_thinking()) {
    if (commands.front().command.kind != Command::Abort) return false;
    abort_at_ = std::min(abort_at_, now_ + abort_timeout);
    if (now_ < abort_at_) return false;
  }
  const ReceivedCommand received = std::move(commands.front());
  commands.pop_front();
  outbox().release();
  execute(received);
  return true;
}

// Tells the client what has happened at the referee, and returns whether anything has.
bool Session::catch_up() {
  if (!latest_ || stage_ == Stage::Ended) return false;
  const Snapshot& latest = *latest_;
  const std::size_t told = writer_.game().moves().size();
  if (stage_ == Stage::Starting) {
    stage_ = Stage::Playing;
    writer_.set_game(course::Game(latest.game.first()));
    if (mode_ == Mode::WaitHuman) writer_.announce(latest.color);
  } else if (told < latest.game.moves().size()) {
    if (mode_ != Mode::RemoteAi || told == 0) outbox().pause();
    writer_.tell_move(latest.game.moves()[told]);
  } else if (latest.ending) {
    end_game(*latest.ending);
  } else {
    if (latest.our_turn) outbox().release();
    return false;
  }
  return true;
}

void Session::end_game(const Ending& ending) {
  stage_ = Stage::Ended;
  writer_.tell_ending(ending);
  if (name_.empty() || mode_ == Mode::RemoteAi) return close();
  ask({.kind = Request::GetStanding, .name = name_}, [this](const Reply& reply) {
    writer_.closing_comment(reply.standing.summary);
    writer_.closing_comment(reply.standing.last_effect);
    writer_.closing_comment(reply.standing.outlook);
    close();
  });
}

void Session::ask(Request request, OnReply on_reply) {
  requests_.push_back(std::move(request));
  on_reply_ = std::move(on_reply);
}

void Session::leave(Leaving leaving) {
  outbox().release();
  stage_ = Stage::Leaving;
  requests_.push_back({.kind = Request::Leave, .leaving = leaving});
}

void Session::close() {
  outbox().release();
  stage_ = Stage::Closed;
}

bool Session::ai_is_thinking() const {
  return mode_ == Mode::LocalAi && stage_ != Stage::SettingUp && !(latest_ && latest_->our_turn);
}

// A client can be idle only during set-up, in its own turn, or while it waits for a partner.
Instant Session::idle_deadline() const {
  const bool awaited =
      stage_ == Stage::SettingUp || (stage_ == Stage::Starting && mode_ == Mode::WaitHuman) ||
      (stage_ == Stage::Playing && mode_ != Mode::RemoteAi && latest_ && latest_->our_turn);
  if (!awaited || on_reply_) return never;
  return std::max(last_step_, inbox_.last_heard()) + limits_.idle;
}

Leaving Session::way_of_dropping_out() const {
  if (stage_ != Stage::Playing || mode_ == Mode::RemoteAi) return Leaving::Abort;
  if (name_.empty()) return Leaving::Resign;
  return mode_ == Mode::LocalAi ? Leaving::Suspend : Leaving::Disconnect;
}

}  // namespace arbiter::gateway
