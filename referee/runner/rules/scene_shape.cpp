#include "rules/scene_shape.hpp"

#include <fmt/format.h>

#include <arbiter/text.hpp>
#include <arbiter/v1/scene.pb.h>

namespace arbiter {
namespace {

std::optional<std::string> flaw_in_cell(const scene::Cell& cell, const scene::Grid& grid,
                                        int seats) {
  if (!v1::Piece_IsValid(static_cast<int>(cell.piece))) return "a piece that is unknown";
  if (cell.owner && (cell.owner->index < 0 || cell.owner->index >= seats)) {
    return "an owner that is not a seat";
  }
  for (const scene::Choice& choice : cell.choices) {
    for (const int index : choice.covers) {
      if (index < 0 || index >= std::ssize(grid.cells)) return "a move that covers no cell";
    }
  }
  return std::nullopt;
}

std::optional<std::string> flaw_in_panel(const scene::Grid& grid, int seats) {
  if (grid.cells.empty() ||
      grid.cells.size() != grid.column_labels.size() * grid.row_labels.size()) {
    return fmt::format("a grid with {} column labels and {} row labels, but {} cells",
                       grid.column_labels.size(), grid.row_labels.size(), grid.cells.size());
  }
  if (!v1::GridStyle_IsValid(static_cast<int>(grid.style) + 1)) return "a grid of unknown style";
  for (const scene::Cell& cell : grid.cells) {
    if (const auto flaw = flaw_in_cell(cell, grid, seats)) {
      return fmt::format("the cell {} {}", quote(cell.name), *flaw);
    }
  }
  return std::nullopt;
}

std::optional<std::string> flaw_in_panel(const scene::Table& table, int /*seats*/) {
  for (const scene::Row& row : table.rows) {
    if (row.cells.size() == table.headings.size()) continue;
    return fmt::format("a table with {} headings, but a row of {} cells", table.headings.size(),
                       row.cells.size());
  }
  return std::nullopt;
}

std::optional<std::string> flaw_in_panel(const scene::Cards& cards, int /*seats*/) {
  constexpr std::string_view ranks = "A23456789TJQK";
  constexpr std::string_view suits = "CDHS";
  for (const scene::Card& card : cards.cards) {
    const std::string& face = card.face;
    const bool is_card = face.size() == 2 && ranks.find(face[0]) != std::string_view::npos &&
                         suits.find(face[1]) != std::string_view::npos;
    if (!face.empty() && !is_card) return "the card " + quote(face) + ", which is not like TH";
  }
  return std::nullopt;
}

std::optional<std::string> flaw_in_panel(const scene::Buttons& /*buttons*/, int /*seats*/) {
  return std::nullopt;
}

}  // namespace

std::optional<std::string> flaw_in_shape(const scene::Scene& scene, int seats) {
  if (std::ssize(scene.tallies) != seats) {
    return fmt::format("scene() gives {} tallies for {} seats", scene.tallies.size(), seats);
  }
  for (const scene::Panel& panel : scene.panels) {
    const auto flaw = std::visit([&](const auto& content) { return flaw_in_panel(content, seats); },
                                 panel.content);
    if (flaw) return "scene() gives " + *flaw;
  }
  return std::nullopt;
}

}  // namespace arbiter
