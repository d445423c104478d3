#include "play/test_positions.hpp"

#include "crypto/digest.hpp"
#include "game/replay.hpp"
#include "play/player_replay.hpp"

namespace arbiter {
namespace {

constexpr int wanted_positions = 120;
constexpr int max_test_games = 30;
constexpr int max_test_game_moves = 400;
constexpr int games_from_start = 6;

// Adds the seat's choices among several moves: those of `answers`, by the number of moves before
// each. Returns how many such turns the record has, whether or not they were answered.
int note_choices(const Rules& rules, const v1::GameRecord& record, Seat seat,
                 const std::map<int, std::string>& answers, tournament::Choices& choices) {
  const auto state = replay(rules, record, 0);
  tournament::Line line;
  int turns = 0;
  for (const v1::MoveRecord& move : record.moves()) {
    if (is_chosen(move) && move.seat() == seat.index && state->legal_moves().size() > 1) {
      ++turns;
      const auto answer = answers.find(static_cast<int>(line.size()));
      if (answer != answers.end()) choices.moves[line] = answer->second;
    }
    line.push_back(state->apply(move.text()).text);
  }
  return turns;
}

}  // namespace

tournament::Choices ask_test_positions(const DryRunSetup& setup, const std::string& name,
                                       bool from_start, Waiter& waiter) {
  tournament::Choices choices{name};
  // Entries get different seeds, or all that move at random would play alike.
  const std::uint64_t own_seed = derive_seed(setup.seed, name);
  const int games = from_start ? games_from_start : max_test_games;
  for (int number = 0, positions = 0; number < games; ++number) {
    if (!from_start && positions >= wanted_positions) break;
    const Seat seat{number % static_cast<int>(setup.rules->seats.size())};
    DryRunSetup game_setup = setup;
    game_setup.seed = (from_start ? own_seed : setup.seed) + number;
    DryRun run(game_setup, {});
    Random random(derive_seed(setup.seed + number, "test positions"));
    std::map<int, std::string> answers;
    const v1::GameRecord& record = run.game().record();
    if (from_start) {
      run.play_against_random(seat, random, waiter);
      for (int index = 0; index < record.moves_size(); ++index) {
        answers[index] = record.moves(index).text();
      }
    } else {
      while (run.game().to_move() && record.moves_size() < max_test_game_moves) {
        run.play_at_random(random);
      }
      const auto is_own = [&](const auto& move) {
        return is_chosen(move) && move.seat() == seat.index;
      };
      if (std::ranges::none_of(record.moves(), is_own)) continue;
      v1::GameRecord seeded = record;
      seeded.mutable_seats(seat.index)->set_seed(own_seed + number);
      PlayerReplay replayed = replay_player(*setup.rules, seeded, seat, setup.player, waiter);
      if (replayed.record.result().has_loser()) replayed.turns.pop_back();
      for (const ReplayedTurn& turn : replayed.turns) answers[turn.after_moves] = turn.answer.move;
    }
    positions += note_choices(*setup.rules, record, seat, answers, choices);
  }
  return choices;
}

}  // namespace arbiter
