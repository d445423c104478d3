#include <deque>

#include <fmt/format.h>
#include <unistd.h>

#include "course/program/views.hpp"
#include "games/shipped.hpp"
#include "messages/scene_proto.hpp"
#include "terminal/panels.hpp"
#include "terminal/scene_widget.hpp"
#include "terminal/screen.hpp"

namespace arbiter::course {
namespace {

using namespace std::chrono_literals;

// The SDK's picture of the game, which offers the legal moves if `to_play`.
v1::Scene scene_of(const Game& game, bool to_play) {
  const auto state =
      start_game(shipped_games().find("reversi"), {{"first", to_string(game.first())}});
  for (const Square square : game.moves()) {
    state->apply(to_string(square));
    if (state->mover().kind == Mover::Forced) state->apply(reversi::pass_text);
  }
  return scene_to_proto(state->scene(to_play ? Viewer(state->mover().seat) : spectator));
}

class ScreenView {
 public:
  explicit ScreenView(UserSession& session) : session_(session), client_(session.client()) {}

  // The last position stays on the screen until the person leaves.
  void run() {
    while (!done_) {
      keep_comments();
      if (const auto response = session_.take_response()) {
        notice_ = {response->text, response->accepted ? terminal::Style{} : terminal::alarming};
      }
      const v1::Scene scene = scene_of(client_.game(), client_.our_turn() && !session_.is_over());
      screen_.show(widget_.draw(page(scene), screen_.size()));
      const terminal::Input input = screen_.read(0ms);
      if (const auto text = widget_.handle(input)) execute(lower_case(trim(*text)));
      const bool idle = input.kind == terminal::Input::Nothing;
      if (!done_) session_.wait(STDIN_FILENO, Clock::now() + (idle ? 200ms : 0ms));
    }
  }

 private:
  void execute(const std::string& text) {
    const bool asked = std::exchange(confirming_, false);
    notice_ = {};
    helping_ = text == "help" || text == "?";
    const bool playing = !session_.is_over() && !client_.finished();
    if (text == "quit" || text == "exit") {
      session_.quit();
      done_ = true;
    } else if (text == "abort" || text == "resign" || (asked && (text == "yes" || text == "y"))) {
      session_.resign();
      done_ = true;
    } else if (text == ask_to_abort && playing) {
      confirming_ = true;
    } else if (!asked && !helping_ && !text.empty() && text != back_to_game) {
      notice_ = {session_.execute(parse_command(text), text).value_or(""), terminal::alarming};
    }
  }

  // A server may draw boards whether asked to or not, and we have our own.
  void keep_comments() {
    constexpr std::size_t max_kept = 4;
    for (const std::string& comment : client_.take_comments()) {
      const std::string_view text = trim(comment);
      const bool board = text.find_first_of("|+") != std::string::npos || text.starts_with("a b c");
      if (!board && !text.empty()) comments_.emplace_back(text);
      if (comments_.size() > max_kept) comments_.pop_front();
    }
  }

  terminal::Page page(const v1::Scene& scene) {
    const Setup& setup = session_.setup();
    terminal::Page page{
        .title = fmt::format("Reversi   {}   {}   {}", to_string(setup.server),
                             mode_word(setup.request.mode), setup.request.difficulty),
        .scene = session_.shows_board() ? &scene : nullptr,
        .side = {player_line(scene, Color::White), player_line(scene, Color::Black), {}},
        .notice = notice_,
        .commands = {{std::string(ask_to_abort), "Abort"},
                     {"undo", "Undo"},
                     {"redo", "Redo"},
                     {"help", "Help"}}};
    const std::string state = status();
    page.side.emplace_back(state, terminal::strong);
    page.side.emplace_back();
    for (const std::string& comment : comments_) {
      if (!state.ends_with(comment)) page.side.emplace_back(comment, terminal::faint);
    }
    if (helping_) {
      page.scene = nullptr;
      page.side = {{}};
      for (const std::string_view line : help_lines) page.side.emplace_back(std::string(line));
      page.buttons = {{std::string(back_to_game), "Back to the game"}};
    } else if (!session_.shows_board()) {
      page.side.emplace_back(scene.news());
      page.side.emplace_back("Type display-on to see the board.", terminal::faint);
    }
    if (session_.is_over()) {
      page.commands = {{"quit", "Quit"}};
    } else if (confirming_) {
      page.notice = {"Give up this game?", terminal::strong};
      page.buttons = {{"yes", "Yes"}, {"no", "No"}};
      page.prompt = "Type yes or no";
    }
    return page;
  }

  terminal::Line player_line(const v1::Scene& scene, Color color) {
    const Game& game = client_.game();
    terminal::Line line(game.mover() == color && !session_.is_over() ? "▶ " : "  ");
    line.spans.push_back(terminal::seat_mark(scene.panels(0).grid(), static_cast<int>(color)));
    line.add(fmt::format(" {} {:2}", to_string(color), game.discs(color)), terminal::strong);
    if (client_.color() == color) line.add(session_.is_watching() ? "  this server" : "  you");
    return line;
  }

  std::string status() {
    if (session_.is_over() || client_.finished()) return session_.ending();
    if (client_.our_turn()) return "Your move.";
    if (client_.color() || !client_.game().moves().empty()) {
      return to_string(client_.game().mover()) + " to move.";
    }
    return session_.setup().request.mode == Mode::WaitHuman ? "Waiting for another player."
                                                            : "Waiting for the server.";
  }

  // The Abort button asks first, because a key or a click may be a mistake. The typed word does
  // not.
  static constexpr std::string_view ask_to_abort = "abort?";
  static constexpr std::string_view back_to_game = "back";

  UserSession& session_;
  Client& client_;
  terminal::Screen screen_;
  terminal::SceneWidget widget_;
  std::deque<std::string> comments_;
  terminal::Line notice_;
  bool helping_ = false;
  bool confirming_ = false;
  bool done_ = false;
};

}  // namespace

void play_on_screen(UserSession& session) {
  ScreenView(session).run();
  session.check();
  fmt::print("{}\n", session.ending());
}

}  // namespace arbiter::course
