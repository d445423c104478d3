#include "reports/frames.hpp"

#include <algorithm>
#include <utility>
#include <variant>

#include <boost/json/monotonic_resource.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value_from.hpp>

#include <arbiter/reversi/square.hpp>
#include <arbiter/scene.hpp>
#include <arbiter/v1/scene.pb.h>

#include "game/replay.hpp"
#include "games/registry.hpp"
#include "notation/moves.hpp"

namespace arbiter::reports {
namespace {

namespace json = boost::json;

// A panel has the shape that the page's renderer takes, but a grid's cells are packed, since a
// large tournament has millions of frames: one character for each cell's piece and owner.
void add_content(json::object& panel, const scene::Grid& grid) {
  json::object& packed = panel["grid"].emplace_object();
  packed["style"] = v1::GridStyle_Name(static_cast<int>(grid.style) + v1::GRID_STYLE_PLAIN);
  packed["columnLabels"] = json::value_from(grid.column_labels, panel.storage());
  packed["rowLabels"] = json::value_from(grid.row_labels, panel.storage());
  std::string cells;
  json::array last(panel.storage());
  for (const scene::Cell& cell : grid.cells) {
    if (cell.last) last.emplace_back(cells.size());
    const int owner = cell.owner ? cell.owner->index + 1 : 0;
    cells += static_cast<char>('0' + static_cast<int>(cell.piece) * 3 + owner);
  }
  packed["cells"] = cells;
  packed["last"] = std::move(last);
}

void add_content(json::object& panel, const scene::Cards& hand) {
  json::array& cards = panel["cards"].emplace_object()["cards"].emplace_array();
  for (const scene::Card& card : hand.cards) {
    cards.push_back({{"face", card.face}, {"marked", card.marked}});
  }
}

void add_content(json::object& panel, const scene::Table& table) {
  json::object& content = panel["table"].emplace_object();
  content["headings"] = json::value_from(table.headings);
  json::array& rows = content["rows"].emplace_array();
  for (const scene::Row& row : table.rows) {
    rows.push_back({{"cells", json::value_from(row.cells)}, {"marked", row.marked}});
  }
}

void add_content(json::object& /*panel*/, const scene::Buttons& /*buttons*/) {}

// What changes in length comes last, so that little else moves from one frame to the next.
std::string frame_text(const scene::Scene& scene, const std::string& move) {
  json::monotonic_resource memory(4096);
  json::object frame(&memory);
  json::array& panels = frame["panels"].emplace_array();
  for (const scene::Panel& panel : scene.panels) {
    json::object& added = panels.emplace_back(nullptr).emplace_object();
    added["title"] = panel.title;
    std::visit([&](const auto& content) { add_content(added, content); }, panel.content);
  }
  frame["move"] = move;
  frame["tallies"] = json::value_from(scene.tallies, &memory);
  return json::serialize(frame);
}

// A draw of chance may be a whole shuffled pack.
std::string play_for_show(State& state, const v1::MoveRecord& move) {
  const Played played = state.apply(move.text());
  return move.source() == v1::MOVE_SOURCE_CHANCE ? played.cover.value_or(played.text) : played.text;
}

// Pads `next` to the length of `shown`.
void append_changes(std::string& bytes, std::string_view shown, std::string& next) {
  constexpr int longest_step = 255;
  next.resize(std::max(next.size(), shown.size()), ' ');
  int step = 0;
  for (std::size_t i = 0; i < next.size(); ++i) {
    if (++step < longest_step && i < shown.size() && shown[i] == next[i]) continue;
    bytes += {static_cast<char>(std::exchange(step, 0)), next[i]};
  }
  bytes += '\0';
}

}  // namespace

void append_frames(std::string& bytes, const Rules& rules, const v1::GameRecord& record) {
  const auto state = replay(rules, record, 0);
  std::string shown;
  const auto append_frame = [&](const std::string& move) {
    std::string next = frame_text(state->scene(spectator), move);
    append_changes(bytes, shown, next);
    shown.swap(next);
  };
  // A library may have Othello's moves and yet draw a scene of its own.
  const bool as_squares = notation::is_othello(rules) && rules.source.path.empty() &&
                          variant_of(rules, options_of(record)).empty();
  bytes += static_cast<char>(as_squares ? 1 + state->mover().seat.index : 0);
  append_frame("");
  for (const v1::MoveRecord& move : record.moves()) {
    if (as_squares) {
      const auto square = reversi::Square::parse(move.text());
      bytes += static_cast<char>(square ? square->index : 64);
    } else {
      append_frame(play_for_show(*state, move));
    }
  }
}

}  // namespace arbiter::reports
