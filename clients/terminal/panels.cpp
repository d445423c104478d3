#include "terminal/panels.hpp"

#include <algorithm>
#include <array>

#include <arbiter/v1/scene.pb.h>

namespace arbiter::terminal {
namespace {

// "TH" as "10♥", in the colour of its suit.
Span card_face(const std::string& face) {
  constexpr std::array suits{"♣", "♦", "♥", "♠"};
  const auto suit = face.size() == 2 ? std::string_view("CDHS").find(face[1]) : suits.size();
  if (face.empty()) return {"▒▒▒", {Color::Blue, Color::White}};
  if (suit >= suits.size()) return {face};
  const std::string rank = face[0] == 'T' ? "10" : std::string{' ', face[0]};
  return {rank + suits.at(suit),
          {suit == 1 || suit == 2 ? Color::Red : Color::Black, Color::White}};
}

Canvas draw_card(const v1::Card& card, Zoom zoom) {
  const Span face = card_face(card.face());
  const Style edge = card.marked() ? Style{.ink = Color::Yellow, .bold = true} : faint;
  const int middle = zoom == Zoom::Large ? 1 : 0;
  Canvas canvas;
  if (zoom == Zoom::Large) {
    canvas.write({0, 0}, card.marked() ? "╭─▼─╮" : "╭───╮", edge);
    canvas.write({0, 1}, "│   │", edge);
    canvas.write({0, 2}, "╰───╯", edge);
  } else {
    canvas.write({0, 0}, card.marked() ? "<   >" : "[   ]", edge);
  }
  canvas.write({1, middle}, face.text, face.style);
  if (!card.move().empty()) canvas.add({{{}, canvas.size()}, {{card.move()}}});
  return canvas;
}

Canvas draw_cards(const v1::Cards& cards, Zoom zoom, int width) {
  std::vector<Canvas> parts;
  for (const v1::Card& card : cards.cards()) parts.push_back(draw_card(card, zoom));
  Canvas canvas = flow(parts, width, {});
  // An empty hand keeps its place, so that the others do not jump.
  if (parts.empty()) canvas.put({0, zoom == Zoom::Large ? 2 : 0}, {});
  return canvas;
}

// The newest rows that fit, marked ones before others.
std::vector<const v1::Row*> rows_to_show(const v1::Table& table, int height) {
  std::vector<const v1::Row*> rows;
  for (const v1::Row& row : table.rows()) rows.push_back(&row);
  while (std::ssize(rows) > std::max(height, 1)) {
    const auto unmarked = std::ranges::find(rows, false, &v1::Row::marked);
    rows.erase(unmarked == rows.end() ? rows.begin() : unmarked);
  }
  return rows;
}

Canvas draw_table(const v1::Table& table, int height) {
  const int top = table.headings().empty() ? 0 : 1;
  const auto rows = rows_to_show(table, height - top);
  int count = table.headings_size();
  for (const v1::Row* row : rows) count = std::max(count, row->cells_size());
  Canvas canvas;
  for (int column = 0; column < count; ++column) {
    const int x = canvas.size().width + 2;
    if (column < table.headings_size()) canvas.write({x, 0}, table.headings(column), faint);
    for (int y = 0; y < std::ssize(rows); ++y) {
      const Style style = rows[y]->marked() ? strong : Style{};
      if (column < rows[y]->cells_size()) canvas.write({x, top + y}, rows[y]->cells(column), style);
      if (rows[y]->marked()) canvas.write({0, top + y}, "▶", alarming);
    }
  }
  return canvas;
}

Canvas draw_content(const v1::Panel& panel, Zoom zoom, Size room) {
  if (panel.has_grid()) return draw_grid(panel.grid(), zoom);
  if (panel.has_cards()) return draw_cards(panel.cards(), zoom, room.width);
  if (panel.has_table()) return draw_table(panel.table(), room.height);
  std::vector<Offer> offers;
  for (const auto& choice : panel.buttons().choices()) {
    offers.push_back({choice.move(), choice.label()});
  }
  return draw_buttons(offers, room.width);
}

}  // namespace

Canvas draw_panel(const v1::Panel& panel, Zoom zoom, Size room) {
  const int top = panel.title().empty() ? 0 : 1;
  Canvas canvas;
  canvas.write({}, panel.title(), strong);
  canvas.paste({0, top}, draw_content(panel, zoom, {room.width, room.height - top}));
  return canvas;
}

Canvas draw_buttons(const std::vector<Offer>& offers, int width) {
  std::vector<Canvas> parts;
  for (const Offer& offer : offers) {
    Canvas& button = parts.emplace_back();
    const std::string& label = offer.label.empty() ? offer.text : offer.label;
    button.write({}, "[ " + label + " ]", {.ink = Color::Blue, .bold = true});
    button.add({{{}, button.size()}, {offer}});
  }
  return flow(parts, width, {1, 0});
}

Canvas flow(const std::vector<Canvas>& parts, int width, Size gap) {
  Canvas canvas;
  Point next;
  for (const Canvas& part : parts) {
    if (next.x > 0 && next.x + part.size().width > width) {
      next = {0, canvas.size().height + gap.height};
    }
    canvas.paste(next, part);
    next.x += part.size().width + gap.width;
  }
  return canvas;
}

}  // namespace arbiter::terminal
