#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "terminal/play/pages.hpp"
#include "terminal/play/review.hpp"
#include "terminal/play/wording.hpp"
#include "terminal/scene_widget.hpp"

namespace arbiter::play {
namespace {

using terminal::Input;

constexpr const char* legend = "[ ] was played; the best move is lit. Arrows go through the game.";

class ReviewPage {
 public:
  ReviewPage(terminal::Screen& screen, const Context& context, std::int64_t game_id,
             const std::string& name)
      : screen_(screen),
        context_(context),
        review_(context, game_id, name),
        title_("Review of " + title_of(game_type(context, review_.game()), review_.game())),
        scene_(review_.game().scene()) {}

  Exit run(const TryAgain& try_again) {
    while (!context_.stop.stop_requested()) {
      review_.gather();
      if (review_.complete() && shown_ < 0) show_mistake(0);
      widget_.draw(page(), screen_.size());
      widget_.point_at("try");
      screen_.show(widget_.draw(page(), screen_.size()));
      const std::string command = command_for(screen_.read());
      if (command == "quit") break;
      if (command == "back") return {Exit::Back};
      if (command == "try" && can_try()) {
        const Review::Turn& turn = review_.turns()[shown_];
        return {Exit::Play, try_again(turn.move_count(), turn.seat())};
      }
      navigate(command);
    }
    return {};
  }

 private:
  // From before the first move it would be an ordinary game, and not practice.
  [[nodiscard]] bool can_try() const {
    return shown_ >= 0 && review_.turns()[shown_].move_count() > 0;
  }

  std::string command_for(Input input) {
    if (input.kind == Input::Left) return "earlier";
    if (input.kind == Input::Right) return "later";
    if (input.kind == Input::Down || input.kind == Input::Next) return "next";
    if (input.kind == Input::Up || input.kind == Input::Previous) return "previous";
    if (input.kind == Input::Escape) return "back";
    if (parse_number<int>(input.text)) return input.text;
    // Quick clicks step through the game, but never leave the review.
    const bool repeated = std::exchange(input.repeated, false);
    const std::string command = lower_case(widget_.handle(input).value_or(""));
    if (command.empty() && input.kind == Input::Enter) return "try";
    return repeated && (command == "try" || command == "back") ? "" : command;
  }

  void navigate(const std::string& command) {
    const std::vector<int> mistakes = review_.mistakes();
    const int count = static_cast<int>(mistakes.size());
    const int rank = static_cast<int>(std::ranges::find(mistakes, shown_) - mistakes.begin());
    if (command == "earlier") show_turn(shown_ - 1);
    if (command == "later") show_turn(shown_ + 1);
    if (command == "next") show_mistake(rank + 1 < count ? rank + 1 : 0);
    if (command == "previous") show_mistake(rank > 0 ? rank - 1 : count - 1);
    if (const auto number = parse_number<int>(command)) show_mistake(*number - 1);
  }

  void show_mistake(int rank) {
    const std::vector<int> mistakes = review_.mistakes();
    if (rank >= 0 && rank < std::ssize(mistakes)) show_turn(mistakes[rank]);
  }

  // The move played is in brackets, and the cursor is on the best one.
  void show_turn(int index) {
    if (index < 0 || index >= std::ssize(review_.turns())) return;
    shown_ = index;
    has_marks_ = false;
    const Review::Turn& turn = review_.turns()[index];
    scene_ = review_.position(turn).scene();
    scene_.set_news(review_.describe(turn));
    for (v1::Panel& panel : *scene_.mutable_panels()) {
      if (!panel.has_grid()) continue;
      for (v1::Cell& cell : *panel.mutable_grid()->mutable_cells()) {
        cell.set_changed(false);
        cell.set_last(cell.name() == turn.played());
        has_marks_ |= cell.last();
        if (cell.name() == turn.scores(0).move()) cell.add_choices()->set_move("try");
      }
    }
  }

  [[nodiscard]] terminal::Page page() const {
    return {.title = title_,
            .scene = &scene_,
            .side = side(),
            .notice = {has_marks_ ? legend : "", terminal::faint},
            .prompt = can_try() ? "Enter tries this position again" : "",
            .commands = {{"earlier", "Earlier"},
                         {"later", "Later"},
                         {"next", "Next mistake"},
                         {"try", "Try that position again"},
                         {"back", "Back"}}};
  }

  [[nodiscard]] std::vector<terminal::Line> side() const {
    const int width = std::clamp(screen_.size().width - 40, 34, 44);
    const std::vector<std::string> graph = review_.graph(width, true, shown_);
    std::vector<terminal::Line> lines{{}};
    lines.insert(lines.end(), graph.begin(), graph.end());
    lines.emplace_back();
    const std::vector<int> mistakes = review_.mistakes();
    if (!review_.complete()) {
      lines.emplace_back(fmt::format("Judging move {} of {}...", review_.turns().size() + 1,
                                     review_.game().moves_size()));
    } else {
      lines.emplace_back(mistakes.empty() ? "No mistakes were found." : "The worst mistakes");
    }
    for (std::size_t rank = 0; rank < mistakes.size(); ++rank) {
      const std::string text = review_.describe(review_.turns()[mistakes[rank]]);
      lines.emplace_back(fmt::format("{} {}", rank + 1, text),
                         terminal::Style{.reverse = mistakes[rank] == shown_});
    }
    return lines;
  }

  terminal::Screen& screen_;
  const Context& context_;
  Review review_;
  std::string title_;
  v1::Scene scene_;
  terminal::SceneWidget widget_;
  int shown_ = -1;          // the index of the turn on the board
  bool has_marks_ = false;  // it has them where moves are named as cells are
};

}  // namespace

Exit run_review_page(terminal::Screen& screen, const Context& context, std::int64_t game_id,
                     const std::string& name, const TryAgain& try_again) {
  return ReviewPage(screen, context, game_id, name).run(try_again);
}

}  // namespace arbiter::play
