// A scene as the run of items in which it crosses the rules ABI, and back.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include <arbiter/detail/abi.hpp>
#include <arbiter/error.hpp>
#include <arbiter/rules.h>
#include <arbiter/scene.hpp>

namespace arbiter::detail {

constexpr std::int32_t seat_number(Viewer seat) { return seat ? seat->index : ARBITER_NO_SEAT; }

constexpr Viewer numbered_seat(std::int32_t number) {
  return number == ARBITER_NO_SEAT ? spectator : Viewer(Seat{number});
}

class SceneWriter {
 public:
  explicit SceneWriter(const ArbiterSceneSink& sink) : sink_(&sink) {}

  void write(const scene::Scene& scene) const {
    add_each(ARBITER_SCENE_TALLY, scene.tallies);
    add(ARBITER_SCENE_NEWS, scene.news, {.marked = scene.pause ? 1 : 0});
    add(ARBITER_SCENE_PROMPT, scene.prompt,
        {.marked = scene.typed_move ? 1 : 0, .changed = scene.no_hint ? 1 : 0});
    add(ARBITER_SCENE_LINE, scene.line);
    for (const scene::Panel& panel : scene.panels) {
      std::visit([&](const auto& content) { write(panel.title, content); }, panel.content);
    }
  }

 private:
  struct Traits {
    std::string_view detail{};
    std::int32_t style = 0;
    std::int32_t owner = ARBITER_NO_SEAT;
    std::int32_t marked = 0;
    std::int32_t changed = 0;
  };

  void add(std::int32_t kind, std::string_view text, const Traits& traits) const {
    const ArbiterSceneItem item{sizeof item,  kind,         borrow(text),  borrow(traits.detail),
                                traits.style, traits.owner, traits.marked, traits.changed};
    sink_->add(sink_->context, &item);
  }
  void add(std::int32_t kind, std::string_view text) const { add(kind, text, Traits{}); }

  void add_each(std::int32_t kind, const std::vector<std::string>& texts) const {
    for (const std::string& text : texts) add(kind, text);
  }

  void add_choices(const std::vector<scene::Choice>& choices) const {
    for (const scene::Choice& choice : choices) {
      add(ARBITER_SCENE_CHOICE, choice.move, {.detail = choice.label});
      for (const int cell : choice.covers) add(ARBITER_SCENE_COVERS, "", {.style = cell});
    }
  }

  void write(const std::string& title, const scene::Grid& grid) const {
    add(ARBITER_SCENE_GRID, title, {.style = static_cast<std::int32_t>(grid.style)});
    add_each(ARBITER_SCENE_COLUMN, grid.column_labels);
    add_each(ARBITER_SCENE_ROW, grid.row_labels);
    for (const scene::Cell& cell : grid.cells) {
      add(ARBITER_SCENE_CELL, cell.name,
          {cell.description, static_cast<std::int32_t>(cell.piece), seat_number(cell.owner),
           cell.last ? 1 : 0, cell.changed ? 1 : 0});
      if (!cell.refusal.empty()) add(ARBITER_SCENE_REFUSAL, cell.refusal);
      add_choices(cell.choices);
    }
  }

  void write(const std::string& title, const scene::Cards& cards) const {
    add(ARBITER_SCENE_CARDS, title);
    for (const scene::Card& card : cards.cards) {
      add(ARBITER_SCENE_CARD, card.face, {.detail = card.move, .marked = card.marked ? 1 : 0});
    }
  }

  void write(const std::string& title, const scene::Table& table) const {
    add(ARBITER_SCENE_TABLE, title);
    add_each(ARBITER_SCENE_COLUMN, table.headings);
    for (const scene::Row& row : table.rows) {
      add(ARBITER_SCENE_ROW, "", {.marked = row.marked ? 1 : 0});
      add_each(ARBITER_SCENE_CELL, row.cells);
    }
  }

  void write(const std::string& title, const scene::Buttons& buttons) const {
    add(ARBITER_SCENE_BUTTONS, title);
    add_choices(buttons.choices);
  }

  const ArbiterSceneSink* sink_;
};

// An item that has no place in the panel before it is skipped.
class SceneReader {
 public:
  [[nodiscard]] ArbiterSceneSink sink() {
    return {sizeof(ArbiterSceneSink), this, [](void* self, const ArbiterSceneItem* item) {
              static_cast<SceneReader*>(self)->add(*item);
            }};
  }

  void add(const ArbiterSceneItem& item) {
    const auto add_panel = [&](auto content) {
      scene_.panels.push_back({text_of(item), std::move(content)});
    };
    switch (item.kind) {
      case ARBITER_SCENE_TALLY:
        scene_.tallies.push_back(text_of(item));
        break;
      case ARBITER_SCENE_NEWS:
        scene_.news = text_of(item);
        scene_.pause = item.marked != 0;
        break;
      case ARBITER_SCENE_LINE:
        scene_.line = text_of(item);
        break;
      case ARBITER_SCENE_PROMPT:
        scene_.prompt = text_of(item);
        scene_.typed_move = item.marked != 0;
        scene_.no_hint = item.changed != 0;
        break;
      case ARBITER_SCENE_GRID:
        add_panel(scene::Grid{.style = static_cast<scene::GridStyle>(item.style)});
        break;
      case ARBITER_SCENE_CARDS:
        add_panel(scene::Cards{});
        break;
      case ARBITER_SCENE_TABLE:
        add_panel(scene::Table{});
        break;
      case ARBITER_SCENE_BUTTONS:
        add_panel(scene::Buttons{});
        break;
      default:
        if (scene_.panels.empty()) break;
        std::visit([&](auto& content) { add_part(content, item); }, scene_.panels.back().content);
    }
  }

  [[nodiscard]] scene::Scene take() { return std::move(scene_); }

 private:
  static std::string text_of(const ArbiterSceneItem& item) { return std::string(text(item.text)); }
  static std::string detail_of(const ArbiterSceneItem& item) {
    return std::string(text(item.detail));
  }

  static void add_part(scene::Grid& grid, const ArbiterSceneItem& item) {
    if (item.kind == ARBITER_SCENE_COLUMN) {
      grid.column_labels.push_back(text_of(item));
    } else if (item.kind == ARBITER_SCENE_ROW) {
      grid.row_labels.push_back(text_of(item));
    } else if (item.kind == ARBITER_SCENE_CELL) {
      if (grid.cells.empty())
        grid.cells.reserve(grid.column_labels.size() * grid.row_labels.size());
      grid.cells.push_back({.piece = static_cast<scene::Piece>(item.style),
                            .owner = numbered_seat(item.owner),
                            .name = text_of(item),
                            .description = detail_of(item),
                            .last = item.marked != 0,
                            .changed = item.changed != 0});
    } else if (!grid.cells.empty()) {
      if (item.kind == ARBITER_SCENE_REFUSAL) grid.cells.back().refusal = text_of(item);
      add_part(grid.cells.back().choices, item);
    }
  }

  static void add_part(scene::Cards& cards, const ArbiterSceneItem& item) {
    if (item.kind != ARBITER_SCENE_CARD) return;
    cards.cards.push_back({text_of(item), detail_of(item), item.marked != 0});
  }

  static void add_part(scene::Table& table, const ArbiterSceneItem& item) {
    if (item.kind == ARBITER_SCENE_COLUMN) {
      table.headings.push_back(text_of(item));
    } else if (item.kind == ARBITER_SCENE_ROW) {
      table.rows.push_back({.marked = item.marked != 0});
    } else if (item.kind == ARBITER_SCENE_CELL && !table.rows.empty()) {
      table.rows.back().cells.push_back(text_of(item));
    }
  }

  static void add_part(scene::Buttons& buttons, const ArbiterSceneItem& item) {
    add_part(buttons.choices, item);
  }

  static void add_part(std::vector<scene::Choice>& choices, const ArbiterSceneItem& item) {
    if (item.kind == ARBITER_SCENE_CHOICE) {
      choices.push_back({text_of(item), detail_of(item)});
    } else if (item.kind == ARBITER_SCENE_COVERS && !choices.empty()) {
      choices.back().covers.push_back(item.style);
    }
  }

  scene::Scene scene_;
};

}  // namespace arbiter::detail
