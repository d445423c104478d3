#include <cstdio>

#include <fmt/format.h>
#include <unistd.h>

#include "course/drawing.hpp"
#include "course/program/views.hpp"

namespace arbiter::course {
namespace {

class LineView {
 public:
  LineView(UserSession& session, terminal::StandardInput& input)
      : session_(session), client_(session.client()), input_(input) {}

  void run() {
    constexpr std::size_t max_typed_ahead = 256;
    while (true) {
      show_news();
      execute_typed_lines();
      std::fflush(stdout);
      if (session_.is_over()) break;
      const bool reading = !input_.ended() && input_.lines().size() < max_typed_ahead;
      if (session_.wait(reading ? STDIN_FILENO : -1)) input_.read();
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
    if (const auto response = session_.take_response()) {
      fmt::print("{}\n; {}\n", response->accepted ? "OK" : "ILLEGAL", response->text);
      shown_ = client_.game();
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
    if (!session_.shows_board()) return;
    for (const std::string& line : draw_board(shown_, Dialect::Of2010)) fmt::print("{}\n", line);
  }

  void prompt() const {
    show_board();
    std::vector<std::string> moves;
    for (const Square square : shown_.legal_moves()) moves.push_back(to_string(square));
    fmt::print("; {}. Your move ({}), or help:\n", disc_counts(shown_), join(moves, " "));
  }

  // A move that is typed ahead waits for our turn.
  void execute_typed_lines() {
    std::deque<std::string>& lines = input_.lines();
    const bool unpaired = session_.setup().request.mode == Mode::WaitHuman && !color_;
    for (; !lines.empty() && !session_.is_over(); lines.pop_front()) {
      const std::string word = lower_case(without_comment(lines.front()));
      const Command command = parse_command(word);
      const bool leaves = word == "resign" || command.kind == Command::Abort;
      const bool needs_turn = command.kind == Command::Move || !may_act_out_of_turn();
      if (!client_.our_turn() && !word.empty() && needs_turn) return;
      if (word == "quit" || word == "exit") {
        session_.quit();
      } else if (leaves) {
        session_.resign();
      } else if (command.kind == Command::Help) {
        for (const std::string_view line : help_lines) fmt::print("; {}\n", line);
      } else if (!word.empty()) {
        execute(command, word);
      }
    }
    if (input_.ended() && !session_.is_over() && (client_.our_turn() || unpaired)) {
      session_.quit();
    }
  }

  // A script that has sent a move and then `resign` gets the answer to its move first.
  [[nodiscard]] bool may_act_out_of_turn() const {
    const bool against_ai = session_.setup().request.mode == Mode::LocalAi;
    const bool confirmed = client_.confirmed() == client_.game().moves().size();
    return ::isatty(STDIN_FILENO) != 0 || (!against_ai && confirmed);
  }

  void execute(const Command& command, const std::string& typed) {
    if (const auto refusal = session_.execute(command, typed)) {
      fmt::print("ILLEGAL\n; {}\n", *refusal);
      return;
    }
    prompted_ = false;
    const bool sent = command.kind == Command::Move || command.kind == Command::ChooseDifficulty ||
                      command.kind == Command::Undo || command.kind == Command::Redo;
    if (sent) return;
    fmt::print("OK\n");
    show_news();
  }

  UserSession& session_;
  Client& client_;
  terminal::StandardInput& input_;
  Game shown_;
  std::optional<Color> color_;
  bool prompted_ = false;
};

}  // namespace

void play_in_lines(UserSession& session, terminal::StandardInput& input) {
  LineView(session, input).run();
}

}  // namespace arbiter::course
