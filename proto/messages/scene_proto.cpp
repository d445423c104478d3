#include "messages/scene_proto.hpp"

namespace arbiter {
namespace {

static_assert(static_cast<int>(scene::Piece::King) == v1::PIECE_KING);
static_assert(static_cast<int>(scene::GridStyle::Rack) + 1 == v1::GRID_STYLE_RACK);

template <typename Message>
void add_choices(Message& message, const std::vector<scene::Choice>& choices) {
  for (const auto& [move, label, covers] : choices) {
    v1::Choice& added = *message.add_choices();
    added.set_move(move);
    added.set_label(label);
    added.mutable_covers()->Add(covers.begin(), covers.end());
  }
}

void fill(v1::Panel& panel, const scene::Grid& grid) {
  v1::Grid& out = *panel.mutable_grid();
  out.set_style(static_cast<v1::GridStyle>(static_cast<int>(grid.style) + 1));
  out.mutable_column_labels()->Add(grid.column_labels.begin(), grid.column_labels.end());
  out.mutable_row_labels()->Add(grid.row_labels.begin(), grid.row_labels.end());
  for (const scene::Cell& cell : grid.cells) {
    v1::Cell& added = *out.add_cells();
    added.set_piece(static_cast<v1::Piece>(cell.piece));
    if (cell.owner) added.set_owner(cell.owner->index);
    added.set_name(cell.name);
    added.set_description(cell.description);
    add_choices(added, cell.choices);
    added.set_last(cell.last);
    added.set_changed(cell.changed);
    added.set_refusal(cell.refusal);
  }
}

void fill(v1::Panel& panel, const scene::Cards& cards) {
  v1::Cards& out = *panel.mutable_cards();
  for (const auto& [face, move, marked] : cards.cards) {
    v1::Card& added = *out.add_cards();
    added.set_face(face);
    added.set_move(move);
    added.set_marked(marked);
  }
}

void fill(v1::Panel& panel, const scene::Table& table) {
  v1::Table& out = *panel.mutable_table();
  out.mutable_headings()->Add(table.headings.begin(), table.headings.end());
  for (const auto& [cells, marked] : table.rows) {
    v1::Row& added = *out.add_rows();
    added.mutable_cells()->Add(cells.begin(), cells.end());
    added.set_marked(marked);
  }
}

void fill(v1::Panel& panel, const scene::Buttons& buttons) {
  add_choices(*panel.mutable_buttons(), buttons.choices);
}

}  // namespace

v1::Scene scene_to_proto(const scene::Scene& scene) {
  v1::Scene out;
  for (const scene::Panel& panel : scene.panels) {
    v1::Panel& added = *out.add_panels();
    added.set_title(panel.title);
    std::visit([&](const auto& content) { fill(added, content); }, panel.content);
  }
  out.mutable_tallies()->Add(scene.tallies.begin(), scene.tallies.end());
  out.set_news(scene.news);
  out.set_prompt(scene.prompt);
  out.set_typed_move(scene.typed_move);
  out.set_line(scene.line);
  out.set_pause(scene.pause);
  out.set_no_hint(scene.no_hint);
  return out;
}

}  // namespace arbiter
