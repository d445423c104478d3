#include "reports/frames.hpp"

#include <algorithm>
#include <utility>
#include <variant>

#include <arbiter/scene.hpp>

#include "game/replay.hpp"
#include "reports/json.hpp"

namespace arbiter::reports {
namespace {

// One letter for each cell: its piece, and whose it is.
void append_content(std::string& json, const scene::Grid& grid) {
  json.append(R"({"style":)").append(std::to_string(static_cast<int>(grid.style)));
  json.append(R"(,"columns":)").append(Json(join(grid.column_labels, "|")).text());
  json.append(R"(,"rows":)").append(Json(join(grid.row_labels, "|")).text());
  json += R"(,"cells":")";
  for (const scene::Cell& cell : grid.cells) {
    const int code = static_cast<int>(cell.piece) * 3 + (cell.owner ? cell.owner->index + 1 : 0);
    json += static_cast<char>(code < 26 ? 'a' + code : 'A' + code - 26);
  }
  json += R"("})";
}

void append_content(std::string& json, const scene::Cards& hand) {
  const auto face = [](const scene::Card& card) { return card.face; };
  json += Json::object({{"cards", Json::list(hand.cards, face)}}).text();
}

void append_content(std::string& json, const scene::Table& table) {
  const auto cells = [](const scene::Row& row) { return Json::list(row.cells); };
  json += Json::object(
              {{"headings", Json::list(table.headings)}, {"table", Json::list(table.rows, cells)}})
              .text();
}

void append_content(std::string& json, const scene::Buttons& /*buttons*/) { json += "{}"; }

// Written in place, since a large tournament has millions. What changes in length comes last, so
// that little else moves.
void write_frame(std::string& json, const scene::Scene& scene, const std::string& move,
                 const std::string& ending) {
  json = "[[";
  for (const scene::Panel& panel : scene.panels) {
    if (&panel != scene.panels.data()) json += ',';
    json.append("[").append(Json(panel.title).text()).append(",");
    std::visit([&](const auto& content) { append_content(json, content); }, panel.content);
    json += ']';
  }
  json.append("],").append(Json(move).text());
  json.append(",").append(Json::list(scene.tallies).text());
  json.append(",").append(Json(ending).text()).append("]");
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

void append_frames(std::string& bytes, const v1::GameRecord& record) {
  const auto state = replay(record, 0);
  std::string shown;
  std::string next;
  for (int count = 0; count <= record.moves_size(); ++count) {
    const std::string move = count == 0 ? "" : play_for_show(*state, record.moves(count - 1));
    const bool last = count == record.moves_size();
    write_frame(next, state->scene(spectator), move, last ? record.result().reason() : "");
    append_changes(bytes, shown, next);
    shown.swap(next);
  }
}

}  // namespace arbiter::reports
