#include <algorithm>
#include <array>

#include <arbiter/v1/scene.pb.h>

#include "terminal/panels.hpp"

namespace arbiter::terminal {
namespace {

Color owner_color(const v1::Cell& cell) {
  if (!cell.has_owner()) return Color::Default;
  return cell.owner() == 0 ? Color::Red : Color::Blue;
}

Span piece_mark(const v1::Cell& cell) {
  const Style owned{.ink = owner_color(cell), .bold = true};
  switch (cell.piece()) {
    case v1::PIECE_DISC:
      if (cell.owner() == 0) return {"●", {.ink = Color::Black}};
      return {"○", {.ink = Color::White, .bold = true}};
    case v1::PIECE_KING:
      if (cell.owner() == 0) return {"♚", {.ink = Color::Black}};
      return {"♔", {.ink = Color::White, .bold = true}};
    case v1::PIECE_CROSS:
      return {"X", owned};
    case v1::PIECE_RING:
      return {"O", owned};
    case v1::PIECE_DOT:
      return {"•"};
    case v1::PIECE_LINE:
      return {"━", owned};
    case v1::PIECE_BOX:
      return {std::to_string(cell.owner() + 1), owned};
    case v1::PIECE_SHIP:
      return {"■", {.ink = Color::White, .paper = Color::Grey}};
    case v1::PIECE_HIT:
      return {"X", {.ink = Color::White, .paper = Color::Red, .bold = true}};
    case v1::PIECE_MISS:
      return {"o", {.ink = Color::White}};
    case v1::PIECE_SUNK:
      return {"#", {.ink = Color::Red, .paper = Color::Black, .bold = true}};
    default:
      return {};
  }
}

Span piece_mark(const v1::Cell& cell, v1::GridStyle style) {
  Span mark = piece_mark(cell);
  if (style == v1::GRID_STYLE_RACK && cell.piece() == v1::PIECE_DISC) {
    mark.style = {.ink = cell.owner() == 0 ? Color::Red : Color::Yellow, .bold = true};
  }
  return mark;
}

Color paper_of(v1::GridStyle style, bool lit) {
  if (style == v1::GRID_STYLE_CHECKERED) return lit ? Color::LightFelt : Color::Wood;
  if (style == v1::GRID_STYLE_FELT) return lit ? Color::LightFelt : Color::Felt;
  if (style == v1::GRID_STYLE_SEA) return lit ? Color::LightSea : Color::Sea;
  return Color::Default;
}

class GridPainter {
 public:
  GridPainter(const v1::Grid& grid, Zoom zoom)
      : grid_(grid),
        lattice_(grid.style() == v1::GRID_STYLE_LATTICE),
        checkered_(grid.style() == v1::GRID_STYLE_CHECKERED),
        ruled_(zoom == Zoom::Large && !lattice_ && !checkered_ &&
               grid.style() != v1::GRID_STYLE_SEA),
        cell_width_(zoom == Zoom::Small ? 2 : 3) {
    if (lattice_ && zoom == Zoom::Large) cell_width_ = 5;
    if (checkered_) cell_width_ = zoom == Zoom::Large ? 5 : cell_width_ + 1;
    if (checkered_ && zoom == Zoom::Large) cell_height_ = 2;
    for (const auto& label : grid.row_labels()) margin_ = std::max(margin_, columns(label) + 1);
  }

  Canvas paint() && {
    const int width = grid_.column_labels_size();
    const int count = std::min(grid_.cells_size(), width * grid_.row_labels_size());
    const bool playable = std::ranges::any_of(
        grid_.cells(), [](const v1::Cell& cell) { return !cell.choices().empty(); });
    paint_labels();
    if (ruled_) paint_rules();
    for (int index = 0; index < count; ++index) {
      const v1::Cell& cell = grid_.cells(index);
      const Point place{index % width, index / width};
      if (lattice_) {
        paint_lattice_cell(cell, place);
      } else if (checkered_) {
        paint_square(cell, place);
      } else {
        paint_cell(cell, area_of(place));
      }
      if (playable) add_spot(place);
    }
    return std::move(canvas_);
  }

 private:
  [[nodiscard]] Area area_of(Point place) const {
    if (lattice_) {
      const int x = place.x / 2 * (cell_width_ + 1) + place.x % 2;
      return {{margin_ + x, 1 + place.y}, {place.x % 2 == 0 ? 1 : cell_width_, 1}};
    }
    const int rule = ruled_ ? 1 : 0;
    return {{margin_ + rule + place.x * (cell_width_ + rule),
             1 + rule + place.y * (cell_height_ + rule)},
            {cell_width_, cell_height_}};
  }

  static Point middle_of(Area area) { return area.corner + Point{area.size.width / 2, 0}; }

  void paint_labels() {
    for (int x = 0; x < grid_.column_labels_size(); ++x) {
      canvas_.write({middle_of(area_of({x, 0})).x, 0}, grid_.column_labels(x), faint);
    }
    for (int y = 0; y < grid_.row_labels_size(); ++y) {
      const std::string& label = grid_.row_labels(y);
      canvas_.write({margin_ - 1 - columns(label), area_of({0, y}).corner.y}, label, faint);
    }
  }

  void paint_rules() {
    constexpr std::array<std::u32string_view, 3> crossings{U"┌┬┐", U"├┼┤", U"└┴┘"};
    const auto part = [](int at, int last) { return int{at > 0} + int{at == last}; };
    const bool felt = grid_.style() == v1::GRID_STYLE_FELT;
    const Style style = felt ? Style{Color::DarkFelt, Color::Felt} : faint;
    const int right = grid_.column_labels_size() * (cell_width_ + 1);
    const int bottom = grid_.row_labels_size() * 2;
    for (int y = 0; y <= bottom; ++y) {
      for (int x = 0; x <= right; ++x) {
        char32_t code = y % 2 == 0 ? U'─' : U'│';
        if (y % 2 == 0 && x % (cell_width_ + 1) == 0) {
          code = crossings.at(part(y, bottom))[part(x, right)];
        }
        canvas_.put({margin_ + x, 1 + y}, {code, style});
      }
    }
  }

  [[nodiscard]] Span empty_mark(const v1::Cell& cell) const {
    const bool offered = !cell.choices().empty();
    if (cell.last()) return {" ", strong};
    if (grid_.style() == v1::GRID_STYLE_FELT) {
      return offered ? Span{"*", {.ink = Color::Yellow, .bold = true}}
                     : Span{ruled_ ? " " : "·", {.ink = Color::DarkFelt}};
    }
    if (grid_.style() == v1::GRID_STYLE_SEA) return {"·", {.ink = Color::Blue}};
    return {ruled_ ? " " : "·", faint};
  }

  void paint_cell(const v1::Cell& cell, Area area) {
    Span mark = piece_mark(cell, grid_.style());
    if (mark.text.empty()) mark = empty_mark(cell);
    const bool lit = cell.last() || cell.changed();
    if (mark.style.paper == Color::Default) mark.style.paper = paper_of(grid_.style(), lit);
    mark.style.reverse = cell.changed() && mark.style.paper == Color::Default;
    std::string text = (cell.last() ? "[" : " ") + mark.text;
    if (area.size.width > 2) text += cell.last() ? "]" : " ";
    canvas_.write(area.corner, text, mark.style);
  }

  // A square shows its name, so that moves can be typed: above its piece, or else before it.
  void paint_square(const v1::Cell& cell, Point place) {
    const Area area = area_of(place);
    const bool is_dark = (place.x + place.y) % 2 == 1;
    const Color paper =
        is_dark ? paper_of(grid_.style(), cell.last() || cell.changed()) : Color::LightWood;
    canvas_.restyle(area, {.paper = paper});
    const std::string name = columns(cell.name()) <= 2 ? cell.name() : "";
    canvas_.write(area.corner, name, {is_dark ? Color::LightWood : Color::Wood, paper});
    Span mark = piece_mark(cell);
    mark.style.paper = paper;
    canvas_.write(area.corner + Point{2, cell_height_ - 1}, mark.text, mark.style);
  }

  void paint_lattice_cell(const v1::Cell& cell, Point place) {
    const Area area = area_of(place);
    Span mark = piece_mark(cell);
    if (cell.piece() == v1::PIECE_LINE) {
      if (cell.last()) mark.style.ink = Color::Yellow;
      for (int x = 0; x < area.size.width; ++x) {
        canvas_.put(area.corner + Point{x, 0}, {place.y % 2 == 0 ? U'━' : U'┃', mark.style});
      }
      return;
    }
    mark.style.reverse = cell.piece() == v1::PIECE_BOX;
    canvas_.restyle(area, mark.style);
    canvas_.write(middle_of(area), mark.text, mark.style);
  }

  // In a rack, every cell of a column offers the column's move.
  [[nodiscard]] const v1::Cell& cell_picked_at(Point place) const {
    const int width = grid_.column_labels_size();
    if (grid_.style() == v1::GRID_STYLE_RACK) {
      for (int at = place.x; at < grid_.cells_size(); at += width) {
        if (!grid_.cells(at).choices().empty()) return grid_.cells(at);
      }
    }
    return grid_.cells(place.y * width + place.x);
  }

  void add_spot(Point place) {
    const int width = grid_.column_labels_size();
    Spot spot{area_of(place), {}, cell_picked_at(place).refusal()};
    for (const auto& choice : cell_picked_at(place).choices()) {
      Offer& offer = spot.offers.emplace_back(Offer{choice.move(), choice.label()});
      std::vector<Point>& places = checkered_ ? offer.path : offer.covers;
      for (const int at : choice.covers()) {
        places.push_back(area_of({at % width, at / width}).corner - spot.area.corner);
      }
    }
    canvas_.add(std::move(spot));
  }

  const v1::Grid& grid_;
  bool lattice_;
  bool checkered_;
  bool ruled_;
  int cell_width_;
  int cell_height_ = 1;
  int margin_ = 0;
  Canvas canvas_;
};

}  // namespace

Canvas draw_grid(const v1::Grid& grid, Zoom zoom) { return GridPainter(grid, zoom).paint(); }

Span seat_mark(const v1::Grid& grid, int seat) {
  v1::Cell sample;
  sample.set_owner(seat);
  if (grid.style() == v1::GRID_STYLE_LATTICE) sample.set_piece(v1::PIECE_BOX);
  for (const auto style : {v1::GRID_STYLE_FELT, v1::GRID_STYLE_CHECKERED, v1::GRID_STYLE_RACK}) {
    if (grid.style() == style) sample.set_piece(v1::PIECE_DISC);
  }
  for (const v1::Cell& cell : grid.cells()) {
    const bool written = cell.piece() == v1::PIECE_CROSS || cell.piece() == v1::PIECE_RING;
    if (written && cell.owner() == seat) sample.set_piece(cell.piece());
  }
  Span mark = piece_mark(sample, grid.style());
  if (mark.text.empty()) return {};
  mark.style.paper = paper_of(grid.style(), false);
  mark.style.reverse = sample.piece() == v1::PIECE_BOX;
  return {" " + mark.text + " ", mark.style};
}

}  // namespace arbiter::terminal
