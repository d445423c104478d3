#pragma once

#include <algorithm>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <arbiter/bagels/code.hpp>
#include <arbiter/fields.hpp>

namespace arbiter::bagels {

inline constexpr int most_guesses = 20;  // in one round

// A guess and its answer.
struct Clue {
  Code guess;
  Answer answer;

  // "012:PF".
  static std::optional<Clue> parse(std::string_view text) {
    if (text.size() < 5 || text[3] != ':') return std::nullopt;
    const auto guess = Code::parse(text.substr(0, 3));
    const auto answer = Answer::parse(text.substr(4));
    if (!guess || !answer) return std::nullopt;
    return Clue{*guess, *answer};
  }

  [[nodiscard]] constexpr bool fits(Code secret) const {
    return answer_to(guess, secret) == answer;
  }
};

inline std::string to_string(const Clue& clue) {
  return to_string(clue.guess) + ':' + to_string(clue.answer);
}

// The secrets for which all of `clues` are true.
inline std::vector<Code> candidates(std::span<const Clue> clues) {
  std::vector<Code> codes(all_codes.begin(), all_codes.end());
  for (const Clue& clue : clues) std::erase_if(codes, [&](Code code) { return !clue.fits(code); });
  return codes;
}

// The same for every viewer: the referee is never told a secret.
struct View {
  static constexpr std::string_view game = "bagels";

  int round = 1;              // seat 0 guesses in round 1, and seat 1 in round 2
  std::vector<Clue> clues;    // of this round
  std::optional<Code> guess;  // set while it waits for its answer
  std::vector<Clue> earlier;  // of round 1, once round 2 has begun

  static View parse(std::string_view text) {
    const Fields fields(text);
    return {fields.integer("round", 1, 2), fields.list<Clue>("clues", most_guesses),
            fields.optional<Code>("guess"), fields.list<Clue>("earlier", most_guesses)};
  }
};

inline std::string to_string(const View& view) {
  return write_fields({{"round", view.round},
                       {"clues", view.clues},
                       {"guess", view.guess},
                       {"earlier", view.earlier}});
}

}  // namespace arbiter::bagels
