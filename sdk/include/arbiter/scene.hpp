// How a game looks to one viewer, for front ends that know no rules. proto/arbiter/v1/scene.proto
// mirrors these types and says how each is drawn.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <arbiter/seat.hpp>

namespace arbiter::scene {

struct Choice {
  std::string move;
  std::string label;
  std::vector<int> covers{};
};

enum class Piece { None, Disc, Cross, Ring, Dot, Line, Box, Ship, Hit, Miss, Sunk, King };

struct Cell {
  Piece piece = Piece::None;
  std::optional<Seat> owner{};
  std::string name{};
  std::string description{};
  std::vector<Choice> choices{};
  bool last = false;
  bool changed = false;
  std::string refusal{};
};

enum class GridStyle { Plain, Felt, Sea, Lattice, Checkered, Rack };

struct Grid {
  GridStyle style = GridStyle::Plain;
  std::vector<std::string> column_labels{};
  std::vector<std::string> row_labels{};
  std::vector<Cell> cells{};
};

struct Card {
  std::string face{};
  std::string move{};
  bool marked = false;
};

struct Cards {
  std::vector<Card> cards{};
};

struct Row {
  std::vector<std::string> cells{};
  bool marked = false;
};

struct Table {
  std::vector<std::string> headings{};
  std::vector<Row> rows{};
};

struct Buttons {
  std::vector<Choice> choices{};
};

struct Panel {
  std::string title;
  std::variant<Grid, Cards, Table, Buttons> content;
};

// Call a seat by its name in Rules::seats, and write the news in the past tense. Where that name
// opens a sentence of the news, or has 's after it in the news, the prompt or a title, the referee
// puts "You" or the player's name in its place.
struct Scene {
  std::vector<Panel> panels{};
  std::vector<std::string> tallies{};
  std::string news{};
  std::string prompt{};
  bool typed_move = false;
  std::string line{};
  bool pause = false;
  bool no_hint = false;
};

}  // namespace arbiter::scene
