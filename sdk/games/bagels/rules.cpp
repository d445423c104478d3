#include "rules.hpp"

#include <algorithm>

#include "games/common_rules.hpp"
#include "round.hpp"

namespace arbiter::bagels {
namespace {

Code read_guess(std::string_view move) {
  const std::string digits = join(split(move), "");
  if (const auto code = Code::parse(digits)) return *code;
  if (digits.find_first_not_of("0123456789") != std::string::npos) {
    throw illegal_move(quote(move) + " is not a number: guess three different digits, such as 012");
  }
  if (digits.size() == 3) throw illegal_move(digits + " repeats a digit: all three must differ");
  throw illegal_move(quote(move) + " has " +
                     counted(static_cast<int>(digits.size()), "digit", "digits") +
                     ": a guess has three");
}

Answer read_answer(std::string_view move) {
  const auto answer = Answer::parse(trim(move));
  if (!answer) {
    throw illegal_move(quote(move) + " is not an answer: say B, or up to three of P and F");
  }
  if (std::ranges::count(all_answers, *answer) == 0) {
    throw illegal_move("no number gives PFF: with two digits in place, the third is not misplaced");
  }
  return *answer;
}

Played give_answer(Round& round, Code guess, Answer answer) {
  const Clue clue{guess, answer};
  if (std::ranges::any_of(candidates(round.clues), [&](Code code) { return clue.fits(code); })) {
    round.clues.push_back(clue);
    round.guess.reset();
    round.doubted.reset();
  } else if (round.corrections_left > 0 && !round.doubted) {
    round.doubted = answer;
  } else {
    throw illegal_move(Conflict(round.clues, clue).explanation);
  }
  return {to_string(answer)};
}

// The later guesses rested on a wrong answer, so they are taken back and not counted.
Played correct_answer(Round& round, std::string_view number, Answer answer) {
  if (round.corrections_left == 0) throw illegal_move("you may not correct an answer now");
  const int ordinal = parse_number<int>(trim(number)).value_or(0);
  if (ordinal < 1 || ordinal > std::ssize(round.clues)) {
    throw illegal_move(quote(number) + " is not the number of an earlier answer");
  }
  const int index = ordinal - 1;
  if (round.clues[index].answer == answer) {
    throw illegal_move("answer " + std::to_string(ordinal) + " is already " + to_string(answer));
  }
  Round corrected{.clues = {round.clues.begin(), round.clues.begin() + index}};
  give_answer(corrected, round.clues[index].guess, answer);
  corrected.corrections_left = round.corrections_left - 1;
  round = std::move(corrected);
  return {correction_text(index, answer)};
}

class BagelsState final : public State {
 public:
  BagelsState(std::optional<int> par, std::array<bool, 2> may_correct)
      : par_(par), may_correct_(may_correct) {
    begin_round();
  }

  [[nodiscard]] Mover mover() const override {
    if (rounds_.back().is_over()) return {Mover::Nobody};
    return {Mover::Player, rounds_.back().guess ? other(guesser()) : guesser()};
  }

  [[nodiscard]] std::vector<std::string> legal_moves() const override {
    static const std::vector<std::string> guesses = texts_of(all_codes);
    const Round& round = rounds_.back();
    if (round.is_over()) return {};
    if (!round.guess) return guesses;
    std::vector<std::string> moves = texts_of(round.legal_answers());
    for (int index = 0; index < std::ssize(round.clues); ++index) {
      for (const Answer to : round.corrections(index)) moves.push_back(correction_text(index, to));
    }
    return moves;
  }

  Played apply(std::string_view move) override {
    Round& round = rounds_.back();
    if (!round.guess) return {to_string(round.guess.emplace(read_guess(move)))};
    const auto equals = move.find('=');
    Played played =
        equals == std::string_view::npos
            ? give_answer(round, *round.guess, read_answer(move))
            : correct_answer(round, move.substr(0, equals), read_answer(move.substr(equals + 1)));
    if (round.is_over() && !par_ && rounds_.size() == 1) begin_round();
    return played;
  }

  [[nodiscard]] std::string view(Viewer /*viewer*/) const override {
    View view{guesser().index + 1, rounds_.back().clues, rounds_.back().guess};
    if (view.round == 2) view.earlier = rounds_.front().clues;
    return to_string(view);
  }

  [[nodiscard]] scene::Scene scene(Viewer viewer) const override {
    return draw_scene(rounds_, par_, is_to_move(*this, viewer));
  }

  [[nodiscard]] scene::Scene open_scene(Viewer viewer) const override {
    scene::Scene shown = scene(viewer);
    if (!rounds_.back().is_over()) shown.news = what_fits(rounds_.back());
    return shown;
  }

  [[nodiscard]] Outcome outcome() const override {
    const int first = par_.value_or(rounds_.size() == 2 ? rounds_.back().points() : 0);
    return higher_wins(first, rounds_.front().points(), rounds_.back().is_over());
  }

 private:
  [[nodiscard]] Seat guesser() const { return {static_cast<int>(rounds_.size()) - 1}; }

  void begin_round() {
    rounds_.emplace_back();
    if (may_correct_[other(guesser()).index]) rounds_.back().corrections_left = most_corrections;
  }

  std::optional<int> par_;  // set in a game of one round, where it is the guesser's score
  std::array<bool, 2> may_correct_;
  std::vector<Round> rounds_;
};

std::unique_ptr<State> start(Options& options) {
  const bool one_round = options.integer("rounds", 2, 1, 2) == 1;
  const int par = options.integer("par", 6, 1, most_guesses);
  const std::string who = options.choice("corrections", {"nobody", "first", "second", "both"});
  return std::make_unique<BagelsState>(
      one_round ? std::optional(par) : std::nullopt,
      std::array{who == "first" || who == "both", who == "second" || who == "both"});
}

}  // namespace

Rules rules() {
  return {
      .name = "bagels",
      .title = "Bagels",
      .how_to_play =
          "The responder thinks of three different digits, such as 012, and the guesser finds "
          "them. A guess gets a Pico (P) for each right digit in the wrong place and a Fermi (F) "
          "for each in the right place, or Bagels (B) for none. In one round the guesser wins by "
          "beating par; in two, fewer guesses win. 2=PF corrects your second answer to PF.",
      .seats = {"First", "Second"},
      .options = {{"rounds", "2", "1: First guesses against par. 2: each guesses in turn"},
                  {"par", "6", "The number of guesses that draws a game of one round"},
                  {"corrections", "nobody",
                   "Who may correct earlier answers: nobody, first, second or both"}},
      .roles = {{"guesser", Seat{0}, {{"rounds", "1"}}},
                {"responder", Seat{1}, {{"rounds", "1"}, {"corrections", "second"}}},
                {"both", Seat{0}, {{"corrections", "first"}}}},
      .people_options = {{"corrections", "both"}},
      .has_secrets = true,
      .easy = "codebreaker:guesses=forgetful",
      .medium = "codebreaker:guesses=consistent",
      .hard = "codebreaker",
      .start = start,
  };
}

}  // namespace arbiter::bagels
