#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gateway/inbox.hpp"
#include "gateway/messages.hpp"
#include "gateway/response_writer.hpp"
#include "gateway/settings.hpp"

namespace arbiter::gateway {

// The server's side of the protocol for one client. It has no socket and reads no clock: tell it
// what happened, call `advance`, then carry out its requests and send what is in its outbox.
class Session {
 public:
  Session(const Limits& limits, Instant now);

  // Events from the client.
  void receive(std::string_view bytes, Instant now);
  void end_of_input(Instant now) { inbox_.end(now); }
  void drop_out();

  // Events from the dispatcher.
  void reply(Reply reply) { reply_ = std::move(reply); }
  void update(Snapshot snapshot);
  void has_left();

  // Closes with a comment, for a reason of the server's own.
  void dismiss(std::string_view reason);

  // Does all that can be done by now. Call it again by the deadline.
  void advance(Instant now);
  [[nodiscard]] Instant deadline() const;

  std::vector<Request> take_requests() { return std::exchange(requests_, {}); }
  std::vector<std::string> take_comments() { return inbox_.take_comments(); }
  Outbox& outbox() { return writer_.outbox(); }
  [[nodiscard]] bool wants_input() const;
  // Nothing more will be added to the outbox.
  [[nodiscard]] bool is_closed() const { return stage_ == Stage::Closed; }

  // Whether it has a game in which both sides have moved, and when it last did anything.
  [[nodiscard]] bool is_playing() const {
    return stage_ == Stage::Playing && latest_ && latest_->game.moves().size() >= 2;
  }
  [[nodiscard]] Instant last_active() const { return last_step_; }

 private:
  using Command = course::Command;
  using Mode = course::Mode;
  using OnReply = std::function<void(const Reply&)>;

  enum class Stage : std::uint8_t {
    SettingUp,  // the referee knows nothing yet
    Dialling,
    Starting,  // the game has been asked for, or will be at `start_at_`
    Playing,
    Ended,
    Leaving,
    Closed,
  };

  // session.cpp: what happens when.
  bool step();
  bool answer_next_command();
  bool catch_up();
  void end_game(const Ending& ending);
  void ask(Request request, OnReply on_reply);
  void leave(Leaving leaving);
  void close();
  [[nodiscard]] bool ai_is_thinking() const;
  [[nodiscard]] Instant idle_deadline() const;
  [[nodiscard]] Leaving way_of_dropping_out() const;

  // session_commands.cpp: what each command does.
  void execute(const ReceivedCommand& received);
  void choose_mode(const Command& command);
  void dial(const Command& command);
  void start();
  void choose_difficulty(const std::string& difficulty);
  void choose_opponent(const std::string& choice);
  void give_name(const std::string& name);
  void claim_name(const std::string& name);
  void set_display(const Command& command, bool on);
  void move(const ReceivedCommand& received);
  void open_against_ai(const ReceivedCommand& received);
  void rewind(Request::Kind kind);
  void abort();
  // Asks, and answers a refusal with ILLEGAL and any other error by closing.
  void ask_or_refuse(Request request, OnReply on_success, bool explain_refusal = true);
  [[nodiscard]] bool opponent_is_fixed() const;
  [[nodiscard]] bool is_adaptive() const { return opponent_.name == course::adaptive_difficulty; }

  Limits limits_;
  Inbox inbox_;
  ResponseWriter writer_;
  Stage stage_ = Stage::SettingUp;

  std::optional<Mode> mode_;
  Opponent opponent_;
  std::string name_;
  std::string name_key_;
  std::string given_key_;  // for the next `name`

  std::vector<Request> requests_;
  OnReply on_reply_;
  std::optional<Reply> reply_;
  std::optional<Snapshot> latest_;  // as the client sees it, which is in a mirror if `mirrored_`
  bool mirrored_ = false;
  bool listening_ = true;  // it wanted input after the last `advance`
  bool owes_ok_ = false;   // for `abort`, once the referee has it

  Instant now_;
  Instant last_step_;
  Instant start_at_ = never;
  Instant abort_at_ = never;  // when an `abort` stops waiting for its turn
};

}  // namespace arbiter::gateway
