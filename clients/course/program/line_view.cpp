#include <cstdio>

#include <fmt/core.h>
#include <unistd.h>

#include "course/drawing.hpp"
#include "course/program/views.hpp"

namespace arbiter::course {
namespace {

class LineView {
 public:
  LineView(UserSession& session, Keyboard& keyboard)
      : session_(session), client_(session.client()), keyboard_(keyboard) {}

  void run() {
    constexpr std::size_t max_typed_ahead = 256;
    while (true) {
      show_news();
      execute_typed_lines();
      std::fflush(stdout);
      if (session_.is_over()) break;
      const bool reading = !keyboard_.ended() && keyboard_.lines().size() < max_typed_ahead;
      if (session_.wait(reading ? STDIN_FILENO : -1)) keyboard_.read();
    }
    session_.check();
    if (client_.finished()) show_board();
    if (client_.finished() || client_.last_comment() != session_.ending()) {
      fmt::print("; {}\n", session_.ending());
    }
  }

 private:
  void show_news() {
    if (const auto color = client_.color(); color != color_) {
      if (color_) fmt::print("; The server wants Black to open, so your move is mirrored.\n");
      fmt::print("{}\n", upper_case(to_string(*color)));
      color_ = color;
    }
    if (shown_.moves().empty()) shown_ = Game(client_.game().first());
    while (shown_.moves().size() < client_.confirmed()) {
      const Square square = client_.game().moves()[shown_.moves().size()];
      const bool ours = !session_.is_watching() && color_ == shown_.mover();
      fmt::print("{}\n", ours ? "OK" : to_string(square));
      shown_.play(square);
      if (const auto passer = shown_.passer()) fmt::print("; {} passes.\n", to_string(*passer));
    }
    for (const std::string& comment : client_.take_comments()) fmt::print(";{}\n", comment);
    if (client_.our_turn() && !std::exchange(prompted_, true)) prompt();
  }

  void show_board() const {
    for (const std::string& line : draw_board(shown_, Dialect::Of2010)) fmt::print("{}\n", line);
  }

  void prompt() const {
    show_board();
    std::vector<std::string> moves;
    for (const Square square : shown_.legal_moves()) moves.push_back(to_string(square));
    fmt::print("; {}. Your move ({}), or resign:\n", disc_counts(shown_), join(moves, " "));
  }

  // What is typed ahead waits for our turn. Only leaving does not wait for a person.
  void execute_typed_lines() {
    std::deque<std::string>& lines = keyboard_.lines();
    const bool unpaired = session_.setup().request.mode == Mode::WaitHuman && !color_;
    for (; !lines.empty() && !session_.is_over(); lines.pop_front()) {
      const std::string word = lower_case(lines.front());
      const bool leaves = word == "resign" || parse_command(word).kind == Command::Abort;
      if (!client_.our_turn() && !word.empty() && !(leaves && may_leave_out_of_turn())) return;
      if (word == "quit") {
        session_.quit();
      } else if (leaves) {
        session_.resign();
      } else if (!word.empty()) {
        play(word);
      }
    }
    if (keyboard_.ended() && !session_.is_over() && (client_.our_turn() || unpaired)) {
      session_.quit();
    }
  }

  // A script that has sent a move and then `resign` gets the answer to its move first.
  [[nodiscard]] bool may_leave_out_of_turn() const {
    const bool against_ai = session_.setup().request.mode == Mode::LocalAi;
    const bool confirmed = client_.confirmed() == client_.game().moves().size();
    return ::isatty(STDIN_FILENO) != 0 || (!against_ai && confirmed);
  }

  void play(const std::string& move) {
    if (const auto refusal = session_.play(move)) {
      fmt::print("ILLEGAL\n; {}\n", *refusal);
    } else {
      prompted_ = false;
    }
  }

  UserSession& session_;
  Client& client_;
  Keyboard& keyboard_;
  Game shown_;
  std::optional<Color> color_;
  bool prompted_ = false;
};

}  // namespace

void play_in_lines(UserSession& session, Keyboard& keyboard) { LineView(session, keyboard).run(); }

}  // namespace arbiter::course
