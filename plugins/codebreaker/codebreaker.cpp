#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <arbiter/bagels/player.hpp>

#include "book.hpp"
#include "solver.hpp"

namespace codebreaker {
namespace {

using arbiter::bagels::View;

// A hint may be asked for after guesses that the book would not have made.
std::string optimal_guess(std::span<const Clue> clues) {
  const auto entry = book.find(arbiter::join(arbiter::texts_of(clues), ","));
  if (entry != book.end()) return std::string(entry->second);
  const std::vector<Code> secrets = candidates(clues);
  if (std::ssize(secrets) <= max_solved_at_once) {
    if (const auto guess = Solver().best_guess(clues)) return to_string(*guess);
  }
  return to_string(most_telling_guess(secrets));
}

// Heeds only the latest `memory` clues, but never repeats a guess.
Code plausible_guess(std::span<const Clue> clues, std::size_t memory, arbiter::Random& random) {
  std::vector<Code> codes = candidates(clues.last(std::min(memory, clues.size())));
  for (const Clue& clue : clues) std::erase(codes, clue.guess);
  return random.pick(codes);
}

std::optional<Code> read_secret(arbiter::Options& options) {
  const std::string text = options.text("secret");
  const auto secret = Code::parse(text);
  if (text.empty() || secret) return secret;
  throw arbiter::Error(arbiter::Error::Invalid,
                       "option secret must be three different digits, not " + arbiter::quote(text));
}

class Player {
 public:
  explicit Player(arbiter::Setup& setup)
      : guesses_(setup.options.choice("guesses", {"optimal", "consistent", "forgetful"})),
        evasive_(setup.options.choice("answers", {"honest", "evasive"}) == "evasive"),
        secret_(read_secret(setup.options)) {
    if (evasive_ && secret_) {
      throw arbiter::Error(arbiter::Error::Invalid, "answers=evasive keeps no secret: drop one");
    }
  }

  std::string choose(const View& view, arbiter::Turn& turn) const {
    if (view.guess) return to_string(answer(view, *view.guess, turn.seed()));
    if (guesses_ == "optimal") return optimal_guess(view.clues);
    const std::size_t memory = guesses_ == "forgetful" ? 3 : view.clues.size();
    return to_string(plausible_guess(view.clues, memory, turn.random()));
  }

 private:
  [[nodiscard]] Answer answer(const View& view, Code guess, std::uint64_t seed) const {
    if (evasive_) return least_helpful_answer(guess, candidates(view.clues));
    return answer_to(guess, secret_ ? *secret_ : secret_for(view, seed));
  }

  std::string guesses_;
  bool evasive_;
  std::optional<Code> secret_;
};

}  // namespace
}  // namespace codebreaker

ARBITER_PLAYER_CLASS(codebreaker::Player,
                     "Both roles of Bagels (guesses=optimal|consistent|forgetful, "
                     "answers=honest|evasive, secret=012)")
