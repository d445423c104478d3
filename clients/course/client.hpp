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
#include "course/server_line.hpp"
#include "course/telnet.hpp"

namespace arbiter::course {

// The game that a client asks for.
struct GameRequest {
  Mode mode = Mode::LocalAi;
  std::string difficulty{};  // empty for the server's default
  std::string name{};        // empty for none; only Arbiter's servers know names
  std::string name_key{};    // for a name that is claimed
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
//
// Some servers take each read() as one command, so it sends a command only when the one before has
// been answered, or has had time to be.
class Client {
 public:
  enum class Answer : std::uint8_t { Accepted, Refused, Unanswered };

  Client(GameRequest request, Instant now);

  void receive(std::string_view bytes, Instant now);
  void connection_closed();
  // Call it when the deadline has passed.
  void advance(Instant now);
  [[nodiscard]] Instant deadline() const;

  // In our turn, with a legal move. An opening that is refused is tried as the other colour's, in
  // a mirror, and then both again in the form "d 3".
  void play(Square square, Instant now);
  // In our turn: sends a difficulty, or an undo or a redo that is possible. See `take_answer`.
  void ask(const Command& command, Instant now);
  // Sends `abort` or `EXIT`, once the last move has been answered or a second has passed.
  void leave(Instant now);

  std::string take_output() { return std::exchange(output_, {}); }
  // The server's comments since the last call: printable, and without their semicolons.
  std::vector<std::string> take_comments() { return std::exchange(comments_, {}); }
  // What came of `ask`, once that is known.
  std::optional<Answer> take_answer() { return std::exchange(answer_, {}); }

  [[nodiscard]] const Game& game() const { return game_; }
  // Ours, or in Mode::RemoteAi that of the server's own AI. It may change until the server has
  // confirmed a move.
  [[nodiscard]] std::optional<Color> color() const { return color_; }
  // How many of the game's moves the server has made or accepted.
  [[nodiscard]] std::size_t confirmed() const {
    return game_.moves().size() - (unconfirmed_ ? 1 : 0);
  }
  [[nodiscard]] bool our_turn() const;
  [[nodiscard]] bool can_undo() const { return !before_our_moves_.empty(); }
  [[nodiscard]] bool can_redo() const { return !undone_.empty(); }
  [[nodiscard]] bool finished() const { return game_.is_over() && !unconfirmed_; }
  [[nodiscard]] bool has_left() const { return step() == Step::Left; }
  [[nodiscard]] const std::optional<Failure>& failure() const { return failure_; }
  [[nodiscard]] const std::string& last_comment() const { return last_comment_; }
  // To append to a reason for giving up. It quotes the first line that was not understood, if
  // there is one and the server has yet to answer a move with a move.
  [[nodiscard]] std::string not_understood() const;

 private:
  // What the client is waiting for. Most steps send a command, and end when it is answered.
  enum class Step : std::uint8_t {
    Greeting,
    NameKey,
    Name,
    Mode,
    Difficulty,
    Color,
    Opening,  // the server's, if it has made us Black
    Play,     // no command is outstanding
    Move,
    Request,  // from `ask`
    Left,
  };

  void on_lines(const std::vector<Line>& lines);
  void on_line(const ServerLine& line);
  void on_word(std::string_view word);
  void on_ok();
  void on_refusal();
  void on_timeout();
  void on_color(Color color);
  void on_move(std::string_view word);
  bool retry_without_nul();
  void retry_opening();
  void finish_request(Answer answer);
  void next_step();
  void begin_step();
  void ask_for_mode();
  void expect_2013_difficulty();
  void time_answer_to_move();
  void send(const std::string& command);
  void fail(Failure failure);
  [[nodiscard]] Step step() const { return steps_.front(); }
  [[nodiscard]] bool server_is_to_move() const;

  GameRequest request_;
  TelnetFilter telnet_;
  LineReader reader_;
  std::deque<Step> steps_;  // the first is under way
  Instant now_;
  Instant step_deadline_;

  // What has been learned of this server's habits.
  Dialect dialect_ = Dialect::Of2010;
  bool wants_nul_ = false;       // after each command
  bool wants_capitals_ = false;  // in a difficulty
  bool sends_ok_ = true;
  bool sends_bare_moves_ = false;  // so its sentences are not moves
  MoveStyle move_style_;
  int refused_openings_ = 0;
  int tries_without_nul_ = 0;

  Game game_;
  std::optional<Color> color_;
  bool unconfirmed_ = false;  // the last move is ours, and the server has not answered it
  std::vector<Game> before_our_moves_;
  std::vector<Game> undone_;
  Command::Kind asked_ = Command::Unknown;
  std::optional<Answer> answer_;
  std::optional<Failure> failure_;

  std::size_t received_ = 0;
  int commands_sent_ = 0;
  std::string last_command_;
  std::string last_comment_;  // unless something else has come since
  std::string first_unknown_line_;
  std::string output_;
  std::vector<std::string> comments_;
};

}  // namespace arbiter::course
