#include "terminal/page.hpp"

#include <algorithm>

#include <arbiter/v1/scene.pb.h>

#include "terminal/panels.hpp"

namespace arbiter::terminal {
namespace {

constexpr int narrowest_side = 26;
constexpr int widest_side = 44;
constexpr int side_gap = 2;

bool fits(const Canvas& canvas, Size room) {
  return canvas.size().width <= room.width && canvas.size().height <= room.height;
}

// Buttons get a row of their own below the rest. Space between panels goes where it must.
Canvas draw_panels(const v1::Scene& scene, Zoom zoom, Size room) {
  std::vector<Canvas> parts;
  std::vector<Canvas> buttons;
  for (const v1::Panel& panel : scene.panels()) {
    if (panel.has_buttons()) buttons.push_back(draw_panel(panel, zoom, room));
  }
  const Canvas below = flow(buttons, room.width, {2, 0});
  if (!buttons.empty()) room.height -= below.size().height + 1;
  for (const v1::Panel& panel : scene.panels()) {
    if (!panel.has_buttons()) parts.push_back(draw_panel(panel, zoom, room));
  }
  Canvas canvas = flow(parts, room.width, {3, 1});
  if (!fits(canvas, room)) canvas = flow(parts, room.width, {2, 0});
  canvas.paste({0, parts.empty() ? 0 : canvas.size().height + 1}, below);
  return canvas;
}

Canvas with_side_beside(const Page& page, Zoom zoom, Size room) {
  Canvas canvas =
      draw_panels(*page.scene, zoom, {room.width - narrowest_side - side_gap, room.height});
  const bool steady = std::ranges::all_of(page.scene->panels(), &v1::Panel::has_grid);
  const int least = steady ? 0 : std::min(room.width - narrowest_side, 64);
  const int left = std::max(canvas.size().width + side_gap, least);
  const int width = std::clamp(room.width - left, narrowest_side, widest_side);
  canvas.paste({left, 0}, wrap(page.side, width));
  return canvas;
}

Canvas with_side_below(const Page& page, Zoom zoom, Size room) {
  std::vector<Line> lines = page.side;
  std::erase_if(lines, [](const Line& line) { return line.spans.empty(); });
  const Canvas side = wrap(lines, room.width);
  Canvas canvas = draw_panels(*page.scene, zoom, {room.width, room.height - side.size().height});
  const int spare = room.height - canvas.size().height - side.size().height;
  canvas.paste({0, canvas.size().height + (spare > 0 ? 1 : 0)}, side);
  return canvas;
}

}  // namespace

Canvas draw_body(const Page& page, Size room) {
  if (page.scene == nullptr) return wrap(page.side, room.width);
  for (const Zoom zoom : {Zoom::Large, Zoom::Medium, Zoom::Small}) {
    for (const auto arrange : {with_side_beside, with_side_below}) {
      if (Canvas canvas = arrange(page, zoom, room); fits(canvas, room)) return canvas;
    }
  }
  Canvas beside = with_side_beside(page, Zoom::Medium, room);
  return beside.size().width <= room.width ? beside : with_side_below(page, Zoom::Small, room);
}

}  // namespace arbiter::terminal
