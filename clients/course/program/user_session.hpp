#pragma once

#include <optional>
#include <string>

#include "course/program/setup.hpp"
#include "course/socket_client.hpp"

namespace arbiter::course {

// One person's game at a server, whichever way it is shown.
class UserSession {
 public:
  // Connects, or throws.
  explicit UserSession(Setup setup);

  Client& client() { return connection_.client(); }
  [[nodiscard]] const Setup& setup() const { return setup_; }
  [[nodiscard]] bool is_watching() const { return setup_.request.mode == Mode::RemoteAi; }

  // Waits for the server, the deadline or input on `other`, and returns whether that has some.
  bool wait(int other, Instant deadline = never);

  // Plays what was typed, or says why it cannot be played.
  std::optional<std::string> play(const std::string& text);
  void resign();
  // As `resign`, except that a named player's game is left to be resumed.
  void quit();

  // There is nothing more to wait for.
  [[nodiscard]] bool is_over() const { return over_; }
  // Once it is over: how, in a sentence or two.
  [[nodiscard]] std::string ending();
  // Once it is over: throws unless that was the game's doing or the user's.
  void check();

 private:
  [[nodiscard]] std::optional<std::string> problem();

  Setup setup_;
  SocketClient connection_;
  Instant answer_deadline_;
  std::size_t confirmed_ = 0;
  Instant close_by_ = never;
  bool over_ = false;
  bool left_ = false;
  bool timed_out_ = false;
};

}  // namespace arbiter::course
