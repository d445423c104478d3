#include "games/common_rules.hpp"
#include "round.hpp"

namespace arbiter::bagels {
namespace {

std::string in_words(Answer answer) {
  if (answer == Answer{}) return "Bagels";
  std::vector<std::string_view> words(answer.picos, "Pico");
  words.insert(words.end(), answer.fermis, "Fermi");
  return join(words, " ");
}

scene::Table table_of(const Round& round) {
  scene::Table table{.headings = {"#", "Guess", "Answer"}};
  const auto add = [&](Code guess, const std::string& answer) {
    table.rows.push_back({{std::to_string(table.rows.size() + 1), to_string(guess), answer}});
  };
  for (const Clue& clue : round.clues) add(clue.guess, in_words(clue.answer));
  if (round.guess) add(*round.guess, round.doubted ? in_words(*round.doubted) : "?");
  return table;
}

std::string tally(std::span<const Round> rounds, int guesser, std::optional<int> par) {
  if (par && guesser == 1) return "par " + std::to_string(*par);
  const auto guesses = guesser < std::ssize(rounds) ? rounds[guesser].clues.size() : 0;
  return counted(static_cast<int>(guesses), "guess", "guesses");
}

std::string news_of(const Round& round) {
  if (round.guess) return "The guess is " + to_string(*round.guess) + ".";
  if (round.clues.empty()) return {};
  const Clue& last = round.clues.back();
  if (round.is_found()) {
    return "Fermi Fermi Fermi: the number was " + to_string(last.guess) + ", found in " +
           counted(round.points(), "guess", "guesses") + ".";
  }
  std::string said = to_string(last.guess) + ": " + in_words(last.answer) + ".";
  if (!round.is_over()) return said;
  return said + " No guesses are left. " + what_fits(round);
}

void show_conflict(scene::Scene& scene, const Round& round, const Conflict& conflict) {
  auto& rows = std::get<scene::Table>(scene.panels.back().content).rows;
  for (const int index : conflict.indexes) rows[index].marked = true;
  rows[round.clues.size()].marked = true;
  scene.news = "The " + conflict.explanation + ".";
}

void offer_answers(scene::Scene& scene, const Round& round, Code guess) {
  scene::Buttons buttons;
  for (const Answer answer : round.legal_answers()) {
    buttons.choices.push_back({to_string(answer), to_string(answer)});
  }
  scene.panels.push_back({"Answer " + to_string(guess), std::move(buttons)});
  scene.line = "guess: " + to_string(guess);
  scene.no_hint = true;
  scene.prompt = round.clues.empty() ? "Keep three different digits in your head. " : "";
  scene.prompt += "Answer " + to_string(guess) +
                  ": F for each digit in place, P for each out of place, B for none";
}

void offer_corrections(scene::Scene& scene, const Round& round, const Conflict& conflict) {
  for (const int index : conflict.indexes) {
    scene::Buttons buttons;
    for (const Answer answer : round.corrections(index)) {
      buttons.choices.push_back({correction_text(index, answer), to_string(answer)});
    }
    if (buttons.choices.empty()) continue;
    scene.prompt = "Answer again, or correct an answer, as in " + buttons.choices[0].move;
    scene.panels.push_back(
        {"Correct " + std::to_string(index + 1) + " (" + to_string(round.clues[index].guess) + ")",
         std::move(buttons)});
  }
}

}  // namespace

std::string what_fits(const Round& round) {
  constexpr int most_named = 6;
  if (round.clues.empty()) return "No guess was answered, so any number could be the secret.";
  std::vector<std::string> secrets = texts_of(candidates(round.clues));
  const int unnamed = static_cast<int>(secrets.size()) - most_named;
  if (secrets.size() == 1) return "The number was " + secrets.front() + ".";
  if (unnamed > 0) secrets.resize(most_named);
  return "The answers fit " + join(secrets, ", ") +
         (unnamed > 0 ? " and " + counted(unnamed, "other number.", "other numbers.") : ".");
}

scene::Scene draw_scene(std::span<const Round> rounds, std::optional<int> par, bool to_move) {
  const Round& round = rounds.back();
  const bool untouched = round.clues.empty() && !round.guess;
  scene::Scene scene{.tallies = {tally(rounds, 0, par), tally(rounds, 1, par)},
                     .news = news_of(untouched ? rounds.front() : round),
                     .typed_move = to_move};
  for (const Round& shown : rounds) {
    const std::string number = std::to_string(scene.panels.size() + 1);
    scene.panels.push_back({par ? "Guesses" : "Round " + number, table_of(shown)});
  }
  if (!round.guess) {
    if (to_move) scene.prompt = "Guess three different digits";
    return scene;
  }
  std::optional<Conflict> conflict;
  if (round.doubted) conflict.emplace(round.clues, Clue{*round.guess, *round.doubted});
  if (conflict) show_conflict(scene, round, *conflict);
  if (to_move) offer_answers(scene, round, *round.guess);
  if (to_move && conflict) offer_corrections(scene, round, *conflict);
  return scene;
}

}  // namespace arbiter::bagels
