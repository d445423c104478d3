#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "terminal/canvas.hpp"
#include "terminal/input.hpp"
#include "terminal/page.hpp"

namespace arbiter::terminal {

// Draws any game, and turns keys and clicks into moves. It knows no rules.
//
//   screen.show(widget.draw(page, screen.size()));
//   if (const auto text = widget.handle(screen.read())) play(*text);
class SceneWidget {
 public:
  Canvas draw(const Page& page, Size size);

  // The move or the command that `input` picks from the page last drawn, the line that it finishes
  // typing, or nothing. Input::Quit gives "quit".
  std::optional<std::string> handle(const Input& input);

  // Puts the cursor on whatever offers `move`, so that Enter picks it.
  void point_at(std::string_view move);

  // Puts the cursor away and scrolls to the top, for a page that has nothing to do with the last.
  void reset();

 private:
  Canvas draw_foot(const Page& page, int width) const;
  void show_body(Canvas& canvas, const Canvas& body);
  void show_cursor(Canvas& canvas) const;

  std::optional<std::string> enter();
  std::optional<std::string> click(Point point);
  std::optional<std::string> pick(const Spot& spot);
  [[nodiscard]] std::vector<Offer> moves_through(const Spot& landing) const;
  void step(Point direction);
  void cycle(int direction);
  void move_cursor(const Spot& spot);
  [[nodiscard]] const Spot* spot_at(Point point) const;
  [[nodiscard]] const Spot* cursor_spot() const;

  // As last drawn, in the screen's coordinates. A spot may be scrolled out of `window_`.
  Area window_;
  std::vector<Spot> body_spots_;
  std::vector<Spot> button_spots_;
  std::vector<Spot> command_spots_;

  int scroll_ = 0;
  std::optional<Point> cursor_;
  std::vector<Offer> asking_;  // the offers of a picked spot that has several, or moves a piece
  std::size_t answer_ = 0;     // the one of those that Enter gives
  bool is_pointing_ = false;   // the page chose that one, and its notice says why
  std::string typed_;
  std::string refusal_;  // of the spot that was just picked
};

}  // namespace arbiter::terminal
