// Writes the table that table.hpp describes to standard output, working back from the full board.
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <iostream>
#include <iterator>
#include <vector>

#include "table.hpp"

namespace boxer {
namespace {

constexpr std::uint32_t all_lines = (1U << tabled_size.line_count()) - 1;

// For each line, the sides of its two boxes. A box off the board has sides that are never drawn.
constexpr auto box_sides = [] {
  std::array<std::array<std::uint32_t, 2>, tabled_size.line_count()> sides{};
  for (int line = 0; line < tabled_size.line_count(); ++line) {
    for (const int which : {0, 1}) {
      const auto box = tabled_size.line_at(line).boxes()[which];
      for (const auto side : sides_of(box)) {
        sides[line][which] |= tabled_size.has_box(box) ? 1U << tabled_size.index_of(side) : ~0U;
      }
    }
  }
  return sides;
}();

std::vector<std::int8_t> gains() {
  std::vector<std::int8_t> table(all_lines + 1);
  for (std::uint32_t drawn = all_lines; drawn-- > 0;) {
    int best = -tabled_size.box_count();
    for (std::uint32_t open = all_lines & ~drawn; open != 0; open &= open - 1) {
      const int line = std::countr_zero(open);
      const std::uint32_t next = drawn | 1U << line;
      int taken = 0;
      for (const std::uint32_t sides : box_sides[line]) taken += (next & sides) == sides ? 1 : 0;
      best = std::max(best, taken > 0 ? taken + table[next] : -table[next]);
    }
    table[drawn] = static_cast<std::int8_t>(best);
  }
  return table;
}

}  // namespace
}  // namespace boxer

int main() {
  std::ios::sync_with_stdio(false);
  std::ranges::copy(boxer::gains(), std::ostreambuf_iterator(std::cout));
  return std::cout.flush() ? 0 : 1;
}
