// The table of the 3x3 board, which is too large to solve on a short clock. It has a signed byte
// for each set of drawn lines, taken as a binary number: the mover's gain with perfect play.
#pragma once

#include <cstdint>
#include <istream>
#include <optional>

#include <arbiter/dots-and-boxes/position.hpp>

namespace boxer {

inline constexpr arbiter::dots_and_boxes::Size tabled_size{3, 3};

// Empty if the table cannot be read.
inline std::optional<int> tabled_gain(std::istream& table,
                                      const arbiter::dots_and_boxes::Position& position) {
  table.seekg(static_cast<std::streamoff>(position.drawn.to_ulong()));
  const auto gain = static_cast<std::int8_t>(table.get());
  if (!table) return std::nullopt;
  return gain;
}

}  // namespace boxer
