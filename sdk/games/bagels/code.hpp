#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <arbiter/text.hpp>

namespace arbiter::bagels {

// Three different digits: a secret or a guess.
struct Code {
  std::array<std::uint8_t, 3> digits{0, 1, 2};

  static constexpr std::optional<Code> parse(std::string_view text) {
    if (text.size() != 3 || text.find_first_not_of("0123456789") != std::string_view::npos ||
        text[0] == text[1] || text[0] == text[2] || text[1] == text[2]) {
      return std::nullopt;
    }
    const auto digit = [&](int place) { return static_cast<std::uint8_t>(text[place] - '0'); };
    return Code{{digit(0), digit(1), digit(2)}};
  }

  friend constexpr bool operator==(const Code&, const Code&) = default;
};

inline std::string to_string(Code code) {
  std::string text;
  for (const int digit : code.digits) text += static_cast<char>('0' + digit);
  return text;
}

// From 012 to 987.
inline constexpr std::array<Code, 720> all_codes = [] {
  std::array<Code, 720> codes;
  int count = 0;
  for (std::uint8_t a = 0; a < 10; ++a) {
    for (std::uint8_t b = 0; b < 10; ++b) {
      for (std::uint8_t c = 0; c < 10; ++c) {
        if (a != b && a != c && b != c) codes[count++] = {{a, b, c}};
      }
    }
  }
  return codes;
}();

struct Answer {
  int picos = 0;   // right digits in the wrong place
  int fermis = 0;  // right digits in the right place

  // "B", "PPF", "fermi, pico" and the like: words or their first letters, in any case and order.
  static std::optional<Answer> parse(std::string_view text) {
    const std::string letters = join(split(lower_case(text), " \t,"), "");
    if (letters == "b" || letters == "bagel" || letters == "bagels") return Answer{};
    std::string_view rest = letters;
    const auto take = [&](std::string_view word) {
      const bool found = rest.starts_with(word);
      if (found) rest.remove_prefix(word.size());
      return found;
    };
    Answer answer;
    for (int words = 0; words < 3; ++words) {
      if (take("pico") || take("p")) {
        ++answer.picos;
      } else if (take("fermi") || take("f")) {
        ++answer.fermis;
      }
    }
    if (letters.empty() || !rest.empty()) return std::nullopt;
    return answer;
  }

  [[nodiscard]] constexpr bool is_found() const { return fermis == 3; }

  friend constexpr bool operator==(Answer, Answer) = default;
};

inline std::string to_string(Answer answer) {
  if (answer == Answer{}) return "B";
  return std::string(answer.picos, 'P') + std::string(answer.fermis, 'F');
}

// No secret gives PFF.
inline constexpr std::array<Answer, 9> all_answers{
    {{0, 0}, {1, 0}, {0, 1}, {2, 0}, {1, 1}, {0, 2}, {3, 0}, {2, 1}, {0, 3}}};

constexpr Answer answer_to(Code guess, Code secret) {
  const auto same = [&](int in_guess, int in_secret) {
    return guess.digits[in_guess] == secret.digits[in_secret] ? 1 : 0;
  };
  return {.picos = same(0, 1) + same(0, 2) + same(1, 0) + same(1, 2) + same(2, 0) + same(2, 1),
          .fermis = same(0, 0) + same(1, 1) + same(2, 2)};
}

}  // namespace arbiter::bagels
