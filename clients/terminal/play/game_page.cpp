#include <algorithm>
#include <cstdio>

#include <arbiter/text.hpp>

#include "messages/terminal_commands.hpp"
#include "terminal/panels.hpp"
#include "terminal/play/commands.hpp"
#include "terminal/play/game_session.hpp"
#include "terminal/play/pages.hpp"
#include "terminal/play/wording.hpp"
#include "terminal/scene_widget.hpp"

namespace arbiter::play {
namespace {

using namespace std::chrono_literals;
using terminal::Line;
using terminal::Page;

// What the buttons say to the page. None can be typed, so none can be taken for a move.
const std::string ask_to_resign = "\nresign";
const std::string go_on = "\ncontinue";

class GamePage {
 public:
  GamePage(terminal::Screen& screen, const Context& context, LocalSeats seats)
      : screen_(screen), session_(context, std::move(seats)), seen_by_(session_.view().viewer()) {
    // Either of two people may be the one who continues their game.
    const bool has_begun = std::ranges::any_of(session_.view().moves(), [](const auto& move) {
      return move.source() == v1::MOVE_SOURCE_UNSPECIFIED;
    });
    if (has_begun && session_.shared() && session_.type().has_secrets()) mode_ = Mode::HandingOver;
  }

  Exit run() {
    while (!session_.context().stop.stop_requested()) {
      if (std::chrono::steady_clock::now() >= held_until_) advance();
      screen_.show(widget_.draw(page(), screen_.size()));
      const bool idle = session_.our_turn() || session_.over();
      const auto text = widget_.handle(screen_.read(idle ? 200ms : 25ms));
      if (const auto exit = text ? respond(*text) : std::nullopt) return *exit;
    }
    return quit();
  }

 private:
  enum class Mode { Playing, Helping, Resigning, HandingOver };

  [[nodiscard]] bool is_timed() const {
    const v1::SeatView& own = session_.view().seats(session_.view().viewer());
    return own.has_time_left_us() || own.has_move_time_left_us();
  }

  // Keeps each position on the screen for a moment, so that an instant reply does not hide it.
  // There is no pause while a person's clock runs.
  bool advance() {
    if (!session_.advance()) return false;
    const v1::GameView& view = session_.view();
    const bool hurried = session_.our_turn() || is_timed();
    const auto pause = hurried ? 0ms : std::max(600ms / std::max(session_.backlog() / 2, 1), 120ms);
    held_until_ = std::chrono::steady_clock::now() + pause;
    if (reply_.kind != Reply::Done || session_.over()) reply_ = {};
    if (session_.over()) {
      mode_ = Mode::Playing;
      widget_.reset();
    } else if (session_.type().has_secrets() && view.viewer() != seen_by_) {
      mode_ = Mode::HandingOver;
    }
    return true;
  }

  std::optional<Exit> respond(const std::string& text) {
    const std::string command = lower_case(text);
    const bool quits = terminal_command(text) == TerminalCommand::Quit;
    reply_ = {};
    if (mode_ == Mode::HandingOver && !quits) {
      seen_by_ = session_.view().viewer();
      mode_ = Mode::Playing;
      widget_.reset();
      return std::nullopt;
    }
    // Whatever else is typed during a pause was not meant for a position that is still unseen.
    if (mode_ == Mode::Playing && session_.pause() != nullptr && !quits) {
      session_.end_pause();
      widget_.reset();
      return std::nullopt;
    }
    const bool resigns = mode_ == Mode::Resigning && (command == "y" || command == "yes");
    // Enter picks the square under the cursor, which is no answer to the question.
    const bool stays = mode_ == Mode::Resigning && !resigns && command != "resign" && !quits;
    if (mode_ == Mode::Helping) widget_.reset();
    mode_ = text == ask_to_resign ? Mode::Resigning : Mode::Playing;
    if (text == ask_to_resign || text == go_on || stays) return std::nullopt;
    while (advance()) {
    }
    if ((session_.pause() != nullptr || mode_ == Mode::HandingOver) && !quits) return std::nullopt;
    if (session_.over() && (command == "again" || command == "review")) return go_further(command);
    reply_ = execute(session_, resigns ? "resign" : text);
    if (reply_.kind == Reply::Quit) return quit();
    if (reply_.kind == Reply::Hint) widget_.point_at(reply_.move);
    if (reply_.kind == Reply::Help) {
      mode_ = Mode::Helping;
      widget_.reset();
    }
    return std::nullopt;
  }

  std::optional<Exit> go_further(const std::string& command) {
    const Context& context = session_.context();
    const std::int64_t id = session_.view().id();
    const auto try_again = [&](int moves, int /*seat*/) {
      return start_rematch(context, id, moves);
    };
    try {
      if (command == "again") return Exit{Exit::Play, start_rematch(context, id)};
      Exit exit = run_review_page(screen_, context, id, "", try_again);
      if (exit.kind != Exit::Back) return exit;
    } catch (const Error& error) {
      reply_ = {Reply::Refused, error.what()};
    }
    return std::nullopt;
  }

  Exit quit() {
    const std::string advice = session_.leave();
    return {.closing_message = session_.over() ? turn_line(session_) : advice};
  }

  [[nodiscard]] Page page() const {
    Page page{.title = title_of(session_.type(), session_.view()), .commands = commands()};
    if (mode_ == Mode::Helping) return with_help(std::move(page));
    if (mode_ == Mode::HandingOver) return with_handover(std::move(page));
    page.scene = &session_.scene();
    page.side = side();
    if (session_.pause() != nullptr) return with_pause(std::move(page));
    page.prompt = turn_line(session_);
    page.notice = {reply_.text,
                   reply_.kind == Reply::Refused ? terminal::alarming : terminal::Style{}};
    if (mode_ == Mode::Resigning) {
      page.notice = {"Resign, and take the loss? (yes or no)", terminal::alarming};
      page.buttons = {{"resign", "Yes"}, {go_on, "No"}};
    }
    return page;
  }

  [[nodiscard]] Page with_help(Page page) const {
    page.side = {{}};
    for (const std::string& line : help_lines(session_)) page.side.emplace_back(line);
    page.side.emplace_back();
    page.side.emplace_back(
        "Type a move or a command and press Enter, or click it. The arrow keys move the cursor, "
        "Tab jumps to the next legal move, and Enter or Space plays it. Esc clears the line.");
    page.buttons = {{go_on, "Back to the game"}};
    return page;
  }

  [[nodiscard]] Page with_pause(Page page) const {
    page.prompt = "Press Enter to go on.";
    if (session_.our_turn() && is_timed()) page.prompt += " Your clock is running.";
    page.buttons = {{go_on, "Go on"}};
    page.commands.clear();
    return page;
  }

  [[nodiscard]] Page with_handover(Page page) const {
    const std::string name = name_of(session_.view(), session_.view().viewer());
    page.side = {{}, {"Hand the keyboard to " + name + ", and look away.", terminal::strong}};
    page.buttons = {{go_on, "I am " + name}};
    page.commands.clear();
    return page;
  }

  [[nodiscard]] std::vector<terminal::Offer> commands() const {
    if (!session_.over()) {
      // Without a hint its key stays, and does nothing, so that the others keep their numbers.
      const terminal::Offer hint = session_.scene().no_hint() ? terminal::Offer{go_on, "    "}
                                                              : terminal::Offer{"hint", "Hint"};
      return {{"help", "Help"}, hint,
              {"undo", "Undo"}, {"redo", "Redo"},
              {"save", "Save"}, {ask_to_resign, "Resign"},
              {"quit", "Quit"}};
    }
    std::vector<terminal::Offer> offers{{"help", "Help"}, {"again", "Play again"}};
    if (session_.type().has_analysis()) offers.push_back({"review", "Review"});
    offers.push_back({"quit", "Quit"});
    return offers;
  }

  [[nodiscard]] std::vector<Line> side() const {
    std::vector<Line> lines{{}};
    for (int seat = 0; seat < session_.view().seats_size(); ++seat) lines.push_back(marked(seat));
    for (const auto& group : {record_lines(session_), level_lines(session_)}) {
      if (!group.empty()) lines.emplace_back();
      lines.insert(lines.end(), group.begin(), group.end());
    }
    return lines;
  }

  [[nodiscard]] Line marked(int seat) const {
    const v1::GameView& view = session_.view();
    const bool moves = view.has_to_move() && view.to_move() == seat;
    Line line(moves ? "▶ " : "  ", terminal::strong);
    for (const v1::Panel& panel : view.scene().panels()) {
      const terminal::Span mark = terminal::seat_mark(panel.grid(), seat);
      if (mark.text.empty()) continue;
      line.add(mark.text, mark.style).add(" ");
      break;
    }
    return line.add(seat_line(session_, seat), moves ? terminal::strong : terminal::Style{});
  }

  terminal::Screen& screen_;
  GameSession session_;
  terminal::SceneWidget widget_;
  Mode mode_ = Mode::Playing;
  Reply reply_;
  int seen_by_;  // the seat whose secrets were last on the screen
  std::chrono::steady_clock::time_point held_until_;
};

}  // namespace

void play_on_screen(const Context& context, const PlayOptions& wanted) {
  const std::int64_t reviewed = wanted.review ? game_to_review(context, wanted) : 0;
  Exit exit{Exit::Play, wanted.review ? LocalSeats{} : open_game(context, wanted)};
  {
    terminal::Screen screen;
    const auto try_again = [&](int moves, int seat) {
      return start_from_position(context, wanted, reviewed, moves, seat);
    };
    if (wanted.review) exit = run_review_page(screen, context, reviewed, wanted.name, try_again);
    while (exit.kind == Exit::Play) exit = GamePage(screen, context, exit.seats).run();
  }
  if (!exit.closing_message.empty()) std::puts(printable(exit.closing_message).c_str());
}

}  // namespace arbiter::play
