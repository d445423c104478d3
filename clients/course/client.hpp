#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "course/command.hpp"
#include "course/game.hpp"
#include "course/line_reader.hpp"
#include "course/telnet.hpp"

namespace arbiter::course {

// The game that a client asks for.
struct GameRequest {
  Mode mode = Mode::LocalAi;
  std::string difficulty{};  // empty for the server's default
  std::string name{};        // empty for none; only Arbiter's servers know names
  Endpoint remote{};         // for Mode::RemoteAi
};

// Why a game cannot go on.
struct Failure {
  std::string reason;  // printable, and follows "the server": "closed the connection"
  bool broke_rules = false;
  std::string illegal_move{};  // if that is what it sent in its turn
};

// The client's side of the protocol, for anyone's server of either dialect. It has no socket and
// reads no clock. It follows the game by the rules, since passes and the end are not announced.
class Client {
 public:
  Client(GameRequest request, Instant now);

  void receive(std::string_view bytes, Instant now);
  void connection_closed();
  // Call it when the deadline has passed.
  void advance(Instant now);
  [[nodiscard]] Instant deadline() const;

  // In our turn, with a legal move. An opening that is refused is mirrored and played as Black's.
  void play(Square square);
  // Says goodbye, in a game or out of one.
  void leave();

  std::string take_output() { return std::exchange(output_, {}); }
  // The server's comments since the last call: printable, and without their semicolons.
  std::vector<std::string> take_comments() { return std::exchange(comments_, {}); }

  [[nodiscard]] const Game& game() const { return game_; }
  // Ours, or in Mode::RemoteAi that of the server's own AI. It may change until a move is
  // confirmed.
  [[nodiscard]] std::optional<Color> color() const { return color_; }
  // How many of the game's moves the server has made or accepted.
  [[nodiscard]] std::size_t confirmed() const {
    return game_.moves().size() - (unconfirmed_ ? 1 : 0);
  }
  [[nodiscard]] bool our_turn() const;
  [[nodiscard]] bool finished() const { return game_.is_over() && !unconfirmed_; }
  [[nodiscard]] const std::optional<Failure>& failure() const { return failure_; }
  [[nodiscard]] const std::string& last_comment() const { return last_comment_; }

 private:
  enum class Step : std::uint8_t { Greeting, Name, Mode, Difficulty, Opening, Play };

  void hear(const Line& line);
  void hear_word(std::string_view word);
  void hear_ok();
  void hear_refusal();
  void hear_color(Color color);
  void hear_move(std::string_view word);
  void next_step();
  void ask_for_mode();
  void send(const std::string& command);
  void fail(Failure failure);
  [[nodiscard]] Step step() const { return steps_.front(); }

  GameRequest request_;
  TelnetFilter telnet_;
  LineReader reader_;
  std::deque<Step> steps_;  // the first is under way
  Instant now_;
  Instant step_deadline_;
  Dialect dialect_ = Dialect::Of2010;
  Game game_;
  std::optional<Color> color_;
  bool unconfirmed_ = false;  // the last move is ours, and the server has not answered it
  std::optional<Failure> failure_;
  std::size_t received_ = 0;
  std::string last_command_;
  std::string last_comment_;  // unless something else has come since
  std::string output_;
  std::vector<std::string> comments_;
};

}  // namespace arbiter::course
