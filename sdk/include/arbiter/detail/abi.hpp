// Conversions between the C ABI's types and C++'s.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <arbiter/options.hpp>
#include <arbiter/plugin.h>

namespace arbiter::detail {

constexpr ArbiterText borrow(std::string_view text) { return {text.data(), text.size()}; }

constexpr std::string_view text(ArbiterText text) { return {text.data, text.size}; }

inline std::vector<std::string_view> texts(const ArbiterText* first, std::uint64_t count) {
  std::vector<std::string_view> result;
  result.reserve(count);
  for (const ArbiterText item : std::span(first, count)) result.push_back(text(item));
  return result;
}

inline Options options(const ArbiterOption* first, std::uint64_t count) {
  OptionMap values;
  for (const auto& [key, value] : std::span(first, count)) values.emplace(text(key), text(value));
  return Options(values);
}

inline std::vector<ArbiterOption> borrow_options(const OptionMap& values) {
  std::vector<ArbiterOption> result;
  result.reserve(values.size());
  for (const auto& [key, value] : values) result.push_back({borrow(key), borrow(value)});
  return result;
}

// A move is either text already, or has a to_string beside its type.
template <typename Move>
std::string move_text(const Move& move) {
  if constexpr (std::is_convertible_v<Move, std::string_view>) {
    return std::string(move);
  } else {
    return to_string(move);
  }
}

}  // namespace arbiter::detail
