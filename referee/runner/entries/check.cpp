#include "entries/check.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "game/player_spec.hpp"
#include "game/time_control.hpp"
#include "sandbox/stop_waiter.hpp"
#include "sandbox/trace_protocol.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;
using Moves = std::vector<std::string>;

constexpr int games_to_search = 50;
constexpr int moves_to_search = 20'000;
constexpr int max_whole_games = 20;
constexpr Duration time_for_whole_games = 2s;  // after which no other is begun

// In the order in which they are tried.
enum class Kind { First, AfterForced, OnlyMove, Middle, Last };

struct Situation {
  std::string name;
  Moves moves;  // that lead to it
};

using Situations = std::map<std::pair<Kind, int>, Situation>;  // by kind and seat

Moves first_moves(const v1::GameRecord& record, int count) {
  Moves moves;
  for (int index = 0; index < count; ++index) moves.push_back(record.moves(index).text());
  return moves;
}

bool may_sit(const DryRunSetup& setup, Seat seat) {
  return setup.player->facts().only_seat.value_or(seat) == seat;
}

// Plays a random game, and notes the situations that are new. Returns its length.
int search_game(const DryRunSetup& setup, Random& random, Situations& found) {
  DryRun game(setup, {});
  const v1::GameRecord& record = game.game().record();
  const auto note = [&](Kind kind, int seat, const std::string& name, int count) {
    if (!found.contains({kind, seat})) found[{kind, seat}] = {name, first_moves(record, count)};
  };
  std::vector<int> turns;
  while (const auto seat = game.game().to_move()) {
    if (const int count = record.moves_size(); may_sit(setup, *seat)) {
      turns.push_back(count);
      note(Kind::First, seat->index, "the first move as " + setup.rules->seats[seat->index], count);
      if (count > 0 && record.moves(count - 1).source() == v1::MOVE_SOURCE_FORCED) {
        note(Kind::AfterForced, 0, "a move after a forced " + record.moves(count - 1).text(),
             count);
      }
      if (game.game().state().legal_moves().size() == 1) {
        note(Kind::OnlyMove, 0, "a turn with one legal move", count);
      }
    }
    game.play_at_random(random);
  }
  if (!turns.empty()) {
    note(Kind::Middle, 0, "a move in the middle of a game", turns[turns.size() / 2]);
    note(Kind::Last, 0, "the last move of a game", turns.back());
  }
  return record.moves_size();
}

Situations find_situations(DryRunSetup setup) {
  Situations found;
  Random random(setup.seed);
  for (int game = 0, moves = 0; game < games_to_search && moves < moves_to_search; ++game) {
    moves += search_game(setup, random, found);
    ++setup.seed;
  }
  // The other situations come after moves that the player did not choose.
  if (!setup.player->facts().takes_openings) {
    std::erase_if(found, [](const auto& each) { return each.first.first != Kind::First; });
  }
  return found;
}

Finding finding_of(std::string task, const DryRun& game) {
  const v1::Result& result = game.game().record().result();
  if (result.ending() == v1::ENDING_VOID) throw Error(Error::Failed, result.reason());
  return {std::move(task), result.has_loser() ? result.reason() : "", result.fault()};
}

Finding try_turn(const DryRunSetup& setup, const Situation& situation, Waiter& waiter) {
  DryRun game(setup, situation.moves);
  game.ask(waiter);
  return finding_of(situation.name, game);
}

Finding try_whole_games(DryRunSetup setup, Waiter& waiter) {
  const Instant enough = now() + time_for_whole_games;
  Random random(setup.seed);
  for (int count = 1;; ++count, ++setup.seed) {
    const Seat seat = setup.player->facts().only_seat.value_or(
        Seat{count % static_cast<int>(setup.rules->seats.size())});
    DryRun game(setup, {});
    game.play_against_random(seat, random, waiter);
    Finding finding = finding_of("whole games at " + describe(program_clock(setup.clock)), game);
    if (!finding.problem.empty() || count == max_whole_games || now() > enough) return finding;
  }
}

std::vector<Finding> try_short_clocks(DryRunSetup setup, const Moves& moves, Waiter& waiter) {
  setup.clock = parse_clock("200ms");
  Finding low_bank = try_turn(setup, {"a move with 200ms left", moves}, waiter);
  setup.clock.Clear();
  setup.clock.set_move_limit_us(Duration(100ms).count());
  return {std::move(low_bank), try_turn(setup, {"a move with a limit of 100ms", moves}, waiter)};
}

}  // namespace

std::vector<Finding> check_player(const DryRunSetup& setup, const CheckSettings& settings) {
  StopWaiter waiter(settings.stop);
  const Situations situations = find_situations(setup);
  std::vector<Finding> findings;
  for (const auto& [key, situation] : situations) {
    const Instant began = now();
    findings.push_back(try_turn(setup, situation, waiter));
    // A player that hangs would use up a whole clock at each further task.
    if (!findings.back().problem.empty() && now() - began > 5s) return findings;
  }
  // A course's programs are written for its own clock, and many are told of none.
  const bool for_a_course =
      PlayerSpec::parse(setup.player->facts().spec).options.contains("interface");
  if (const auto middle = situations.find({Kind::Middle, 0});
      middle != situations.end() && settings.short_clocks && !for_a_course) {
    std::ranges::move(try_short_clocks(setup, middle->second.moves, waiter),
                      std::back_inserter(findings));
  }
  findings.push_back(try_whole_games(setup, waiter));
  return findings;
}

std::string describe(const Finding& finding, bool in_full) {
  if (finding.problem.empty()) return fmt::format("ok      {}\n", finding.task);
  std::string text = fmt::format("FAILED  {}: {}\n", finding.task, finding.problem);
  if (!in_full) return text;
  text += indented("  Where it was:", finding.report.backtrace());
  text += indented("  The position:", finding.report.position());
  text += indented("  The end of its log:", finding.report.log_tail());
  text += indented("  To see it again:", finding.report.replay_command());
  return text;
}

std::string indented(std::string_view heading, std::string_view text) {
  if (text.empty()) return "";
  std::string lines = fmt::format("{}\n", heading);
  for (const std::string_view line : split(text, "\n")) lines += fmt::format("    {}\n", line);
  return lines;
}

HiddenBugs find_hidden_bugs(const DryRunSetup& setup) {
  PlainWaiter waiter;
  HiddenBugs found;
  const auto ends_the_search = [&](Finding finding) {
    if (finding.problem.empty()) return false;
    const auto says = [&](const char* words) {
      return finding.problem.find(words) != std::string::npos;
    };
    if (says(sanitizer_mark) || (says("was killed by SIG") && !says("stack overflowed"))) {
      found.bug = std::move(finding);
    } else {
      found.obstacle = finding.problem;
    }
    return true;
  };
  for (const auto& [key, situation] : find_situations(setup)) {
    if (ends_the_search(try_turn(setup, situation, waiter))) return found;
  }
  ends_the_search(try_whole_games(setup, waiter));
  return found;
}

}  // namespace arbiter
