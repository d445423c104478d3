// A picture made of characters, and the places in it that can be picked. It needs no terminal.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace arbiter::terminal {

struct Point {
  int x = 0;
  int y = 0;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend bool operator==(Point, Point) = default;
};

struct Size {
  int width = 0;
  int height = 0;
};

struct Area {
  Point corner;
  Size size;

  [[nodiscard]] bool contains(Point point) const {
    return point.x >= corner.x && point.x < corner.x + size.width && point.y >= corner.y &&
           point.y < corner.y + size.height;
  }
};

enum class Color : std::uint8_t {
  Default,
  Black,
  White,
  Grey,
  Red,
  Blue,
  Yellow,
  Felt,
  LightFelt,
  DarkFelt,
  Sea,
  LightSea,
  Wood,
  LightWood,
};

struct Style {
  Color ink = Color::Default;
  Color paper = Color::Default;
  bool bold = false;
  bool reverse = false;
};

inline constexpr Style strong{.bold = true};
inline constexpr Style faint{.ink = Color::Grey};
inline constexpr Style alarming{.ink = Color::Red, .bold = true};

struct Span {
  std::string text;
  Style style{};
};

// Text in any number of styles. It may come from anyone: what is not printable is drawn as \xNN.
struct Line {
  Line() = default;
  Line(std::string text, Style style = {}) : spans{{std::move(text), style}} {}
  Line(const char* text) : Line(std::string(text)) {}

  Line& add(std::string text, Style style = {}) {
    spans.push_back({std::move(text), style});
    return *this;
  }

  std::vector<Span> spans;
};

// What picking something gives, and how to offer it.
struct Offer {
  std::string text;
  std::string label{};
  // If it moves a piece: how far from the piece's spot each spot is that the piece lands on.
  std::vector<Point> path{};
  // If it lays something down: how far from its spot each spot is that it would cover.
  std::vector<Point> covers{};
};

// A place where the cursor can rest.
struct Spot {
  Area area;
  std::vector<Offer> offers{};
  std::string refusal{};  // why it has no offer; may be empty
};

struct Glyph {
  char32_t code = U' ';  // 0 for the right half of a wide character
  Style style{};
};

// Grows to hold whatever is put on it. What falls above it or to its left is cut off.
class Canvas {
 public:
  [[nodiscard]] Size size() const { return {width_, static_cast<int>(rows_.size())}; }
  [[nodiscard]] Glyph at(Point point) const;
  [[nodiscard]] const std::vector<Spot>& spots() const { return spots_; }
  // Without styles or trailing spaces.
  [[nodiscard]] std::string row_text(int y) const;

  void put(Point point, Glyph glyph);
  // Each returns the point just after the text.
  Point write(Point point, std::string_view text, Style style = {});
  Point write_line(Point point, const Line& line);
  void add(Spot spot) { spots_.push_back(std::move(spot)); }
  void paste(Point corner, const Canvas& other);
  void restyle(Area area, Style style);

  // The part within `area`, without spots.
  [[nodiscard]] Canvas cut(Area area) const;

 private:
  std::vector<std::vector<Glyph>> rows_;
  int width_ = 0;
  std::vector<Spot> spots_;
};

// How many columns the text takes.
int columns(std::string_view text);

std::string to_utf8(char32_t code);

// One line below another, each broken between words to fit the width.
Canvas wrap(const std::vector<Line>& lines, int width);

}  // namespace arbiter::terminal
