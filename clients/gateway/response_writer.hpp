#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "course/command.hpp"
#include "gateway/messages.hpp"
#include "gateway/outbox.hpp"

namespace arbiter::gateway {

// The form of one client's output.
struct OutputOptions {
  course::Dialect dialect = course::Dialect::Of2010;
  bool display = false;
  course::MoveStyle move_style{};
  std::string footer{};  // if not empty, it goes under each board with the state of the game
};

// "; text" and an ending, in ASCII whatever the text.
std::string comment_line(std::string_view text);

// Writes every line that a client is sent, and keeps the game as far as the client has been told.
class ResponseWriter {
 public:
  OutputOptions& options() { return options_; }
  Outbox& outbox() { return outbox_; }
  [[nodiscard]] const Outbox& outbox() const { return outbox_; }
  [[nodiscard]] const course::Game& game() const { return game_; }
  void set_game(course::Game game) { game_ = std::move(game); }

  void say(std::string_view word);
  // Nothing for an empty text.
  void comment(std::string_view text);
  // A comment only if the display is on.
  void comment_if_displaying(std::string_view text);
  // Only if the display is on.
  void show_board();

  void refuse(std::string_view reason = {});
  void announce(Color color);
  void accept_move(Square square);
  void tell_move(Square square);
  void tell_ending(const Ending& ending);
  // A closing comment, with nothing in it that an old client could take for a move.
  void closing_comment(std::string_view text);

  void help();
  void list(const std::vector<PluginEntry>& plugins);

 private:
  void show_move(Square square);

  OutputOptions options_;
  Outbox outbox_;
  course::Game game_;
};

}  // namespace arbiter::gateway
