#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace arbiter {

inline constexpr std::string_view white_space = " \t\r\n\f\v";

inline std::string_view trim(std::string_view text) {
  const auto first = text.find_first_not_of(white_space);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(white_space) - first + 1);
}

// Changes ASCII letters alone, whatever the locale.
inline std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return result;
}

inline std::string upper_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  return result;
}

// The non-empty pieces between any of `separators`. They point into `text`.
inline std::vector<std::string_view> split(std::string_view text,
                                           std::string_view separators = white_space) {
  std::vector<std::string_view> pieces;
  for (auto start = text.find_first_not_of(separators); start != std::string_view::npos;) {
    const auto end = text.find_first_of(separators, start);
    pieces.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return pieces;
}

template <typename Texts>
std::string join(const Texts& pieces, std::string_view separator) {
  std::string result;
  std::string_view before;
  for (const auto& piece : pieces) {
    result.append(before).append(piece);
    before = separator;
  }
  return result;
}

// The number that the whole of `text` spells, if it fits the type.
template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
  Number value{};
  const char* last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, value);
  if (error != std::errc{} || end != last) return std::nullopt;
  return value;
}

namespace detail {

// The length of the well-formed, printable UTF-8 character that starts `text`, or 0.
inline std::size_t printable_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return lead >= 0x20 && lead != 0x7f ? 1 : 0;
  if (lead < 0xc2 || lead > 0xf4) return 0;
  const std::size_t length = 2 + std::size_t{lead >= 0xe0} + std::size_t{lead >= 0xf0};
  if (text.size() < length) return 0;
  char32_t code = lead & (0x7fU >> length);
  for (const char next : text.substr(1, length - 1)) {
    if ((next & 0xc0) != 0x80) return 0;
    code = code << 6U | static_cast<char32_t>(next & 0x3f);
  }
  const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
  const bool surrogate = code >= 0xd800 && code <= 0xdfff;
  const bool reorders = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return overlong || surrogate || reorders || code < 0xa0 || code > 0x10ffff ? 0 : length;
}

}  // namespace detail

// Makes untrusted bytes safe for a terminal, a log or a protobuf string: every byte that is not
// part of a printable UTF-8 character, or one of `keep`, becomes \xNN.
inline std::string printable(std::string_view text, std::string_view keep = {}) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string result;
  while (!text.empty()) {
    const bool kept = keep.find(text.front()) != std::string_view::npos;
    const std::size_t length = kept ? 1 : detail::printable_length(text);
    const auto byte = static_cast<unsigned char>(text.front());
    if (length > 0) {
      result += text.substr(0, length);
    } else {
      result += {'\\', 'x', digits[byte / 16], digits[byte % 16]};
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

// Untrusted text for an error message: printable, cut short if long, and in single quotes.
inline std::string quote(std::string_view text) {
  constexpr std::size_t longest = 120;
  return '\'' + printable(text.substr(0, longest)) + (text.size() > longest ? "...'" : "'");
}

}  // namespace arbiter
