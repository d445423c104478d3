// The parts of a scene, each drawn by itself.
#pragma once

#include <vector>

#include "terminal/canvas.hpp"

namespace arbiter::v1 {
class Grid;
class Panel;
}  // namespace arbiter::v1

namespace arbiter::terminal {

enum class Zoom { Large, Medium, Small };

// With its title. Cards and buttons wrap to fit `room`, and a table drops its oldest rows.
Canvas draw_panel(const v1::Panel& panel, Zoom zoom, Size room);

// If the grid offers any move, each of its cells is a spot.
Canvas draw_grid(const v1::Grid& grid, Zoom zoom);

Canvas draw_buttons(const std::vector<Offer>& offers, int width);

// Left to right, and on to a new row where `width` is used up.
Canvas flow(const std::vector<Canvas>& parts, int width, Size gap);

// What stands for a seat's pieces in this grid, such as a black disc. Empty if it has none there.
Span seat_mark(const v1::Grid& grid, int seat);

}  // namespace arbiter::terminal
