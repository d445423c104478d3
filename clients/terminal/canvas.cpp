#include "terminal/canvas.hpp"

#include <algorithm>
#include <bit>
#include <cwchar>

#include <arbiter/text.hpp>

namespace arbiter::terminal {
namespace {

std::u32string decode(std::string_view text) {
  std::u32string codes;
  for (const char next : printable(text)) {
    const auto byte = static_cast<unsigned char>(next);
    const int ones = std::countl_one(byte);
    if (ones == 1) {
      codes.back() = codes.back() << 6U | (byte & 0x3fU);
    } else {
      codes.push_back(byte & (0x7fU >> ones));
    }
  }
  return codes;
}

// A character that the locale does not know is shown as one ASCII character.
int columns_of(char32_t code) {
  const int width = ::wcwidth(static_cast<wchar_t>(code));
  return width < 0 ? 1 : width;
}

// The place for a word: `next` if it fits there, and otherwise the start of the following row.
Point place_word(Point next, std::string_view word, int width) {
  return next.x > 0 && next.x + columns(word) > width ? Point{0, next.y + 1} : next;
}

}  // namespace

Glyph Canvas::at(Point point) const {
  if (!Area{{}, size()}.contains(point)) return {};
  const auto& row = rows_[point.y];
  return point.x < std::ssize(row) ? row[point.x] : Glyph{};
}

std::string Canvas::row_text(int y) const {
  std::string text;
  for (int x = 0; x < width_; ++x) {
    if (const char32_t code = at({x, y}).code) text += to_utf8(code);
  }
  return text.erase(text.find_last_not_of(' ') + 1);
}

void Canvas::put(Point point, Glyph glyph) {
  if (point.x < 0 || point.y < 0) return;
  if (point.y >= std::ssize(rows_)) rows_.resize(point.y + 1);
  auto& row = rows_[point.y];
  if (point.x >= std::ssize(row)) row.resize(point.x + 1);
  row[point.x] = glyph;
  width_ = std::max(width_, point.x + 1);
}

Point Canvas::write(Point point, std::string_view text, Style style) {
  for (const char32_t code : decode(text)) {
    for (int half = 0; half < columns_of(code); ++half, ++point.x) {
      put(point, {half == 0 ? code : 0, style});
    }
  }
  return point;
}

Point Canvas::write_line(Point point, const Line& line) {
  for (const Span& span : line.spans) point = write(point, span.text, span.style);
  return point;
}

void Canvas::paste(Point corner, const Canvas& other) {
  for (int y = 0; y < std::ssize(other.rows_); ++y) {
    for (int x = 0; x < std::ssize(other.rows_[y]); ++x) {
      put(corner + Point{x, y}, other.at({x, y}));
    }
  }
  for (const Spot& spot : other.spots_) {
    add({{corner + spot.area.corner, spot.area.size}, spot.offers, spot.refusal});
  }
}

void Canvas::restyle(Area area, Style style) {
  for (int y = 0; y < area.size.height; ++y) {
    for (int x = 0; x < area.size.width; ++x) {
      const Point point = area.corner + Point{x, y};
      put(point, {at(point).code, style});
    }
  }
}

Canvas Canvas::cut(Area area) const {
  Canvas part;
  for (int y = 0; y < area.size.height; ++y) {
    for (int x = 0; x < area.size.width; ++x) part.put({x, y}, at(area.corner + Point{x, y}));
  }
  return part;
}

int columns(std::string_view text) {
  int total = 0;
  for (const char32_t code : decode(text)) total += columns_of(code);
  return total;
}

std::string to_utf8(char32_t code) {
  if (code < 0x80) return {static_cast<char>(code)};
  std::string bytes;
  for (unsigned room = 0x40; code >= room; room >>= 1U, code >>= 6U) {
    bytes.insert(bytes.begin(), static_cast<char>(0x80U | (code & 0x3fU)));
  }
  return static_cast<char>(0xff80U >> bytes.size() | code) + bytes;
}

Canvas wrap(const std::vector<Line>& lines, int width) {
  Canvas canvas;
  Point next;
  for (const Line& line : lines) {
    canvas.put(next, {});
    for (const Span& span : line.spans) {
      for (std::string_view rest = span.text; !rest.empty();) {
        const auto word = rest.substr(0, std::max<std::size_t>(rest.find(' '), 1));
        rest.remove_prefix(word.size());
        if (word == " " && next.x >= width) continue;
        next = canvas.write(place_word(next, word, width), word, span.style);
      }
    }
    next = {0, next.y + 1};
  }
  return canvas;
}

}  // namespace arbiter::terminal
