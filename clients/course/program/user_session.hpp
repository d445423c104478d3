#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "course/program/setup.hpp"
#include "course/socket_client.hpp"

namespace arbiter::course {

inline constexpr std::array<std::string_view, 7> help_lines{
    "e3                       place a disc: a column a to h, and a row 1 to 8",
    "easy, medium, hard       how well the AI plays; say it before your first move",
    "undo, redo               against an AI: take your move back, or replay it",
    "display-on, display-off  show or hide the board",
    "abort, resign            give up",
    "quit                     leave; only a named player's game can be resumed",
    "help                     this list"};

struct Response {
  bool accepted = false;
  std::string text;
};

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

  // Carries out a move, a difficulty, undo, redo or a display command, or says why it cannot.
  std::optional<std::string> execute(const Command& command, const std::string& typed);
  // What the server made of a difficulty, an undo or a redo, once it has answered.
  std::optional<Response> take_response();
  [[nodiscard]] bool shows_board() const { return shows_board_; }

  void resign();
  // As `resign`, except that a named player's game is left to be resumed.
  void quit();

  // There is nothing more to wait for.
  [[nodiscard]] bool is_over() const { return over_; }
  // Once it is over: how, in a sentence or two.
  [[nodiscard]] std::string ending();
  // Once it is over: throws if the server failed.
  void check();

 private:
  std::optional<std::string> play(Square square);
  [[nodiscard]] std::optional<std::string> problem();

  Setup setup_;
  SocketClient connection_;
  Instant answer_deadline_;
  std::size_t confirmed_ = 0;
  Instant close_by_ = never;
  Command asked_;
  bool shows_board_ = true;
  bool over_ = false;
  bool left_ = false;
  bool timed_out_ = false;
};

}  // namespace arbiter::course
