#include "terminal/page.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include <arbiter/v1/scene.pb.h>

#include "terminal/panels.hpp"

namespace arbiter::terminal {
namespace {

constexpr int narrowest_side = 34;
constexpr int widest_side = 44;
constexpr int side_gap = 2;

bool fits(const Canvas& canvas, Size room) {
  return canvas.size().width <= room.width && canvas.size().height <= room.height;
}

bool is_all_grids(const v1::Scene& scene) {
  return std::ranges::all_of(scene.panels(), &v1::Panel::has_grid);
}

// Buttons have rows of their own. Grids, such as the layers of a cube, are best read in one row,
// so they leave it only at the smallest zoom.
Canvas draw_panels(const v1::Scene& scene, Zoom zoom, Size room, Size gap) {
  const bool one_row = is_all_grids(scene) && zoom != Zoom::Small;
  const int width = one_row ? std::numeric_limits<int>::max() : room.width;
  for (const v1::Panel& panel : scene.panels()) {
    if (panel.has_buttons()) {
      room.height -= draw_panel(panel, zoom, room).size().height + gap.height;
    }
  }
  std::vector<Canvas> rows;
  std::vector<Canvas> row;
  const auto end_row = [&] {
    if (!row.empty()) rows.push_back(flow(std::exchange(row, {}), width, gap));
  };
  for (const v1::Panel& panel : scene.panels()) {
    if (panel.has_buttons()) end_row();
    row.push_back(draw_panel(panel, zoom, room));
    if (panel.has_buttons()) end_row();
  }
  end_row();
  return flow(rows, 0, gap);
}

Canvas draw_panels(const v1::Scene& scene, Zoom zoom, Size room) {
  Canvas spacious = draw_panels(scene, zoom, room, {3, 1});
  return fits(spacious, room) ? spacious : draw_panels(scene, zoom, room, {2, 0});
}

// Cards and tables come and go, so beside them the side lines keep to a place of their own.
Canvas with_side_beside(const Page& page, Zoom zoom, Size room) {
  Canvas canvas =
      draw_panels(*page.scene, zoom, {room.width - narrowest_side - side_gap, room.height});
  const int least = is_all_grids(*page.scene) ? 0 : std::min(room.width - narrowest_side, 64);
  const int left = std::max(canvas.size().width + side_gap, least);
  const int width = std::clamp(room.width - left, narrowest_side, widest_side);
  canvas.put({left + width - 1, 0}, {});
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

Canvas with_headroom(const Canvas& body, Size room) {
  Canvas canvas;
  canvas.paste({0, room.height - body.size().height >= 2 ? 1 : 0}, body);
  return canvas;
}

}  // namespace

Canvas draw_body(const Page& page, Size room) {
  if (page.scene == nullptr) return wrap(page.side, room.width);
  for (const Zoom zoom : {Zoom::Large, Zoom::Medium, Zoom::Small}) {
    for (const auto arrange : {with_side_beside, with_side_below}) {
      if (const Canvas canvas = arrange(page, zoom, room); fits(canvas, room)) {
        return with_headroom(canvas, room);
      }
    }
  }
  Canvas beside = with_side_beside(page, Zoom::Medium, room);
  return beside.size().width <= room.width ? beside : with_side_below(page, Zoom::Small, room);
}

}  // namespace arbiter::terminal
