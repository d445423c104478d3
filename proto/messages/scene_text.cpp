#include "messages/scene_text.hpp"

#include <algorithm>
#include <vector>

#include <arbiter/text.hpp>

namespace arbiter {
namespace {

using Lines = std::vector<std::string>;

template <typename Texts>
std::size_t widest(const Texts& texts) {
  std::size_t width = 0;
  for (const std::string& text : texts) width = std::max(width, text.size());
  return width;
}

std::string padded(std::string text, std::size_t width) {
  text.resize(std::max(width, text.size()), ' ');
  return text;
}

char glyph(const v1::Cell& cell, bool across) {
  switch (cell.piece()) {
    case v1::PIECE_DISC:
    case v1::PIECE_BOX:
      return cell.owner() == 0 ? 'X' : 'O';
    case v1::PIECE_KING:
      return cell.owner() == 0 ? 'B' : 'W';
    case v1::PIECE_CROSS:
    case v1::PIECE_HIT:
      return 'X';
    case v1::PIECE_RING:
      return 'O';
    case v1::PIECE_DOT:
      return '+';
    case v1::PIECE_LINE:
      return across ? '-' : '|';
    case v1::PIECE_SHIP:
      return '#';
    case v1::PIECE_MISS:
      return 'o';
    case v1::PIECE_SUNK:
      return '%';
    default:
      return cell.choices().empty() ? '.' : '*';
  }
}

// Each square has its name, after its piece: b or w for a man, and B or W for a king.
Lines checkered_lines(const v1::Grid& grid) {
  std::size_t width = 0;
  for (const v1::Cell& cell : grid.cells()) width = std::max(width, cell.name().size() + 1);
  Lines lines;
  for (int at = 0; at < grid.cells_size(); ++at) {
    const v1::Cell& cell = grid.cells(at);
    char mark = cell.name().empty() ? ' ' : glyph(cell, false);
    if (cell.piece() == v1::PIECE_DISC) mark = cell.owner() == 0 ? 'b' : 'w';
    if (at % std::max(grid.column_labels_size(), 1) == 0) lines.emplace_back();
    lines.back() += padded(mark + cell.name(), width + 1);
  }
  return lines;
}

Lines grid_lines(const v1::Grid& grid) {
  if (grid.style() == v1::GRID_STYLE_CHECKERED) return checkered_lines(grid);
  const std::size_t margin = widest(grid.row_labels()) + 1;
  const std::size_t width = std::max<std::size_t>(widest(grid.column_labels()), 1) + 1;
  const int columns = grid.column_labels_size();
  Lines lines{padded("", margin)};
  for (const std::string& label : grid.column_labels()) lines.back() += padded(label, width);
  for (int row = 0; row < grid.row_labels_size(); ++row) {
    lines.push_back(padded(grid.row_labels(row), margin));
    for (int at = row * columns; at < std::min((row + 1) * columns, grid.cells_size()); ++at) {
      const v1::Cell& cell = grid.cells(at);
      const bool blank =
          grid.style() == v1::GRID_STYLE_LATTICE && cell.piece() == v1::PIECE_UNSPECIFIED;
      lines.back() += padded({blank ? ' ' : glyph(cell, row % 2 == 0)}, width);
    }
  }
  return lines;
}

Lines table_lines(const v1::Table& table) {
  std::vector<Lines> rows;
  if (!table.headings().empty()) {
    rows.emplace_back(table.headings().begin(), table.headings().end());
  }
  for (const v1::Row& row : table.rows()) {
    rows.emplace_back(row.cells().begin(), row.cells().end());
    if (row.marked()) rows.back().emplace_back("<");
  }
  std::vector<std::size_t> widths;
  for (const Lines& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t at = 0; at < row.size(); ++at) {
      widths[at] = std::max(widths[at], row[at].size());
    }
  }
  Lines lines;
  for (const Lines& row : rows) {
    lines.emplace_back();
    for (std::size_t at = 0; at < row.size(); ++at) lines.back() += padded(row[at], widths[at] + 2);
  }
  return lines;
}

std::string cards_line(const v1::Cards& cards) {
  Lines faces;
  for (const v1::Card& card : cards.cards()) {
    faces.push_back(card.face().empty() ? "??" : card.face());
  }
  return faces.empty() ? "-" : join(faces, " ");
}

std::string buttons_line(const v1::Buttons& buttons) {
  Lines moves;
  for (const v1::Choice& choice : buttons.choices()) moves.push_back(choice.move());
  return join(moves, ", ");
}

Lines panel_lines(const v1::Panel& panel) {
  if (panel.has_cards() || panel.has_buttons()) {
    const std::string line =
        panel.has_cards() ? cards_line(panel.cards()) : buttons_line(panel.buttons());
    return {panel.title().empty() ? line : panel.title() + ": " + line};
  }
  Lines lines = panel.has_grid() ? grid_lines(panel.grid()) : table_lines(panel.table());
  if (!panel.title().empty()) lines.insert(lines.begin(), panel.title());
  return lines;
}

void put_beside(Lines& left, const Lines& right) {
  const std::size_t width = widest(left) + 3;
  left.resize(std::max(left.size(), right.size()));
  for (std::size_t row = 0; row < right.size(); ++row) {
    left[row] = padded(left[row], width) + right[row];
  }
}

}  // namespace

std::string draw_text(const v1::Scene& scene) {
  std::vector<Lines> blocks;
  bool after_grid = false;
  for (const v1::Panel& panel : scene.panels()) {
    const Lines lines = panel_lines(panel);
    if (after_grid && panel.has_grid() && widest(blocks.back()) + widest(lines) < 77) {
      put_beside(blocks.back(), lines);
    } else {
      blocks.push_back(lines);
    }
    after_grid = panel.has_grid();
  }
  std::string text;
  for (const Lines& block : blocks) {
    for (const std::string& line : block) {
      text += printable(line.substr(0, line.find_last_not_of(' ') + 1)) + '\n';
    }
  }
  return text;
}

}  // namespace arbiter
