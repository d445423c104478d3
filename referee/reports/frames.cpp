#include "reports/frames.hpp"

#include <algorithm>
#include <utility>
#include <variant>

#include <arbiter/scene.hpp>

#include "match/replay.hpp"
#include "reports/json.hpp"

namespace arbiter::reports {
namespace {

// One letter for each cell: its piece, and whose it is.
Json content_of(const scene::Grid& grid) {
  std::string cells;
  for (const scene::Cell& cell : grid.cells) {
    const int code = static_cast<int>(cell.piece) * 3 + (cell.owner ? cell.owner->index + 1 : 0);
    cells += static_cast<char>(code < 26 ? 'a' + code : 'A' + code - 26);
  }
  return Json::object({{"style", static_cast<int>(grid.style)},
                       {"columns", join(grid.column_labels, "|")},
                       {"rows", join(grid.row_labels, "|")},
                       {"cells", cells}});
}

Json content_of(const scene::Cards& hand) {
  const auto face = [](const scene::Card& card) { return card.face; };
  return Json::object({{"cards", Json::list(hand.cards, face)}});
}

Json content_of(const scene::Table& table) {
  const auto cells = [](const scene::Row& row) { return Json::list(row.cells); };
  return Json::object(
      {{"headings", Json::list(table.headings)}, {"table", Json::list(table.rows, cells)}});
}

Json content_of(const scene::Buttons& /*buttons*/) { return Json::object({}); }

// What changes in length comes last, so that little else moves.
std::string frame_of(const State& state, const std::string& move, const std::string& ending) {
  const scene::Scene scene = state.scene(spectator);
  const auto panel = [](const scene::Panel& panel) {
    const auto content = [](const auto& content) { return content_of(content); };
    return Json::list(std::array{Json(panel.title), std::visit(content, panel.content)});
  };
  return Json::list(std::array{Json::list(scene.panels, panel), Json(move),
                               Json::list(scene.tallies), Json(ending)})
      .text();
}

// A draw of chance may be a whole shuffled pack.
std::string play_for_show(State& state, const v1::MoveRecord& move) {
  const Played played = state.apply(move.text());
  return move.source() == v1::MOVE_SOURCE_CHANCE ? played.cover.value_or(played.text) : played.text;
}

void append_changes(std::string& bytes, std::string& shown, std::string next) {
  constexpr int longest_step = 255;
  next.resize(std::max(next.size(), shown.size()), ' ');
  int step = 0;
  for (std::size_t i = 0; i < next.size(); ++i) {
    if (++step < longest_step && i < shown.size() && shown[i] == next[i]) continue;
    bytes += {static_cast<char>(std::exchange(step, 0)), next[i]};
  }
  bytes += '\0';
  shown = std::move(next);
}

}  // namespace

void append_frames(std::string& bytes, const v1::GameRecord& record) {
  const auto state = replay(record, 0);
  std::string shown;
  for (int count = 0; count <= record.moves_size(); ++count) {
    const std::string move = count == 0 ? "" : play_for_show(*state, record.moves(count - 1));
    const bool last = count == record.moves_size();
    append_changes(bytes, shown, frame_of(*state, move, last ? record.result().reason() : ""));
  }
}

}  // namespace arbiter::reports
