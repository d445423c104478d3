#include "cli/plugin_replay.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "cli/flag_values.hpp"
#include "cli/known_rules.hpp"
#include "cli/output.hpp"
#include "cli/stored_record.hpp"
#include "formats/reader.hpp"
#include "game/move_report.hpp"
#include "game/replay.hpp"
#include "game/time_control.hpp"
#include "messages/scene_proto.hpp"
#include "messages/scene_text.hpp"
#include "play/player_replay.hpp"
#include "reports/wording.hpp"
#include "tournament/scheduled_game.hpp"

namespace arbiter::cli {
namespace {

// What is replayed, and how that seat forfeited, if it did.
struct Appeal {
  v1::GameRecord record;
  Seat seat;
  PlayerHandle player;
  v1::Ending fault = v1::ENDING_UNSPECIFIED;
};

// Gives the seat's moves the times of --used, and the seat the bank that leaves --clock for its
// last turn. Without --used, each turn has the whole of --clock.
void charge_earlier_turns(v1::GameRecord& record, Seat seat, const std::string& used) {
  v1::TimeControl& clock = *record.mutable_seats(seat.index)->mutable_clock();
  const auto times = split(used);
  std::size_t turns = 0;
  for (v1::MoveRecord& move : *record.mutable_moves()) {
    if (!is_chosen(move) || move.seat() != seat.index) continue;
    move.set_charged_us(turns < times.size() ? parse_duration(times[turns]).count()
                                             : clock.increment_us());
    ++turns;
  }
  if (!times.empty() && times.size() != turns) {
    throw Error(Error::Invalid, fmt::format("--used has {}, and the player has {} before the last",
                                            reports::counted(std::ssize(times), "time"),
                                            reports::counted(static_cast<int>(turns), "turn")));
  }
  if (clock.bank_us() == 0) return;
  std::int64_t bank = clock.bank_us();
  for (const v1::MoveRecord& move : record.moves()) {
    if (is_chosen(move) && move.seat() == seat.index) {
      bank += move.charged_us() - clock.increment_us();
    }
  }
  clock.set_bank_us(std::max<std::int64_t>(bank, 1));
}

Appeal appeal_of_moves(const PluginFlags& plugin, const ReplayFlags& flags) {
  if (plugin.name.empty()) throw Error(Error::Invalid, "PLAYER is required");
  const DryRunSetup setup = trial_of(plugin);
  const auto moves = split(flags.moves);
  const DryRun run(setup, std::vector<std::string>(moves.begin(), moves.end()));
  const auto seat = run.game().to_move();
  if (!seat) throw Error(Error::Invalid, "the game is over after those moves");
  v1::GameRecord record = run.game().record();
  for (int index = flags.opening; index < record.moves_size(); ++index) {
    if (record.moves(index).source() == v1::MOVE_SOURCE_OPENING) {
      record.mutable_moves(index)->clear_source();
    }
  }
  charge_earlier_turns(record, *seat, flags.used);
  return {std::move(record), *seat, setup.player, flags.fault};
}

// A file's games are known by the ids that they were stored under, or else by their places in it.
v1::GameRecord game_in_file(const ReplayFlags& flags) {
  std::optional<v1::GameRecord> found;
  std::int64_t place = 0;
  formats::read_games(known_rules(), flags.file, [&](v1::GameRecord game) {
    ++place;
    if (flags.id != 0 && flags.id != (game.id() != 0 ? game.id() : place)) return;
    if (found) {
      throw Error(Error::Invalid, flags.id == 0 ? "it has several games; choose one with --id"
                                                : "it has several games with that id");
    }
    found = std::move(game);
  });
  if (!found) {
    throw Error(Error::NotFound, fmt::format("{} has no game {}", printable(flags.file), flags.id));
  }
  return *found;
}

Seat seat_to_replay(const Rules& rules, const v1::GameRecord& record, const std::string& given) {
  if (given.empty() && tournament::is_forfeit(record)) return Seat{record.result().loser()};
  if (given.empty() && record.seats_size() == 1) return Seat{};
  for (Seat seat; seat.index < record.seats_size(); ++seat.index) {
    if (lower_case(rules.seats[seat.index]) == lower_case(given)) return seat;
  }
  throw Error(Error::Invalid, (given.empty() ? "nobody forfeited that game, so " : "") +
                                  ("--seat must be " + join(rules.seats, " or ")));
}

// Cuts the record short of the move with that number, and returns the seat that made it.
Seat stop_before(v1::GameRecord& record, int number) {
  if (number > record.moves_size() || !is_chosen(record.moves(number - 1))) {
    throw Error(Error::Invalid,
                fmt::format("that game has no move {} that a player chose", number));
  }
  const Seat seat{record.moves(number - 1).seat()};
  record.mutable_moves()->DeleteSubrange(number - 1, record.moves_size() - number + 1);
  record.clear_result();
  return seat;
}

Appeal appeal_of_record(PluginFlags plugin, const ReplayFlags& flags) {
  v1::GameRecord record = flags.file.empty()
                              ? stored_record(RefereeLink(plugin.referee).connection(), flags.id)
                              : game_in_file(flags);
  const Seat seat = flags.move > 0
                        ? stop_before(record, flags.move)
                        : seat_to_replay(rules_of(known_rules(), record), record, flags.seat);
  v1::SeatRecord& holder = *record.mutable_seats(seat.index);
  if (plugin.name.empty()) {
    // A record from elsewhere could name any command, and only our own tournaments give keys.
    if (!flags.file.empty() || !plugin.referee.address.empty() || record.event_key().empty()) {
      throw Error(Error::Invalid, "PLAYER is required, but for a game of a tournament in --db");
    }
    plugin.name = holder.player();
  }
  plugin.game.game = record.game();
  plugin.game.learned = &rules_of(known_rules(), record);
  for (const auto& [key, value] : record.options()) {
    plugin.game.settings.push_back(fmt::format("{}={}", key, value));
  }
  const DryRunSetup setup = trial_of(plugin);
  if (flags.has_seed) holder.set_seed(setup.seed);
  const bool new_clock = !plugin.game.bank.empty() || !plugin.game.move_time.empty();
  *holder.mutable_clock() = new_clock ? setup.clock : program_clock(holder.clock());
  if (new_clock || holder.kind() == v1::SEAT_KIND_PERSON) charge_earlier_turns(record, seat, "");
  if (!holder.content_hash().empty() &&
      holder.content_hash() != setup.player->facts().content_hash) {
    warn("this is not the build that played the game");
  }
  const bool forfeited = tournament::is_forfeit(record) && record.result().loser() == seat.index;
  const v1::Ending fault = forfeited ? record.result().ending() : v1::ENDING_UNSPECIFIED;
  return {std::move(record), seat, setup.player, fault};
}

void print_turns(const PlayerReplay& replayed) {
  if (replayed.turns_in_game == 1) return;
  fmt::print("It was asked {} of its {} turns.", replayed.turns.size(), replayed.turns_in_game);
  const auto differences = std::ranges::count_if(replayed.turns, &ReplayedTurn::differs);
  if (differences > 0) {
    const ReplayedTurn& first = *std::ranges::find_if(replayed.turns, &ReplayedTurn::differs);
    fmt::print(" At {} of them it chose another move, first {} in place of {} at move {}.",
               differences, first.answer.move, first.recorded, first.after_moves + 1);
  } else if (replayed.turns.size() > 1) {
    fmt::print(" It repeated the moves of the game.");
  }
  fmt::print("\n");
}

std::string verdict_on(const Appeal& appeal, const PlayerReplay& replayed) {
  const v1::Result& result = replayed.record.result();
  const int then = appeal.record.moves_size() + 1;
  const int now = replayed.turns.back().after_moves + 1;
  if (result.has_loser() && result.ending() == appeal.fault) {
    return then == now ? fmt::format("The fault came again, at the same move ({}).", now)
                       : fmt::format("The fault came again, at move {} and not {}.", now, then);
  }
  if (result.has_loser()) {
    return fmt::format("The fault did not come again, but another kind did, at move {}.", now);
  }
  if (now != then) {
    return fmt::format(
        "The replay did not reach the fault at move {}: this player keeps its own board, so it "
        "cannot follow the game once it has chosen another move.",
        then);
  }
  return "The fault did not come again. That does not show that the player is sound: a fault can "
         "depend on timing, on chance, or on memory that was never set.";
}

}  // namespace

void replay_game(const PluginFlags& plugin, const ReplayFlags& flags) {
  const bool recorded = flags.id != 0 || !flags.file.empty();
  if (flags.move > 0 && (!recorded || !flags.seat.empty())) {
    throw Error(Error::Invalid, "--move needs --id or --file, and takes the place of --seat");
  }
  const Appeal appeal = recorded ? appeal_of_record(plugin, flags) : appeal_of_moves(plugin, flags);
  const Rules& rules = rules_of(known_rules(), appeal.record);
  PlainWaiter waiter;
  const PlayerReplay replayed =
      replay_player(rules, appeal.record, appeal.seat, appeal.player, waiter);

  const ReplayedTurn& last = replayed.turns.back();
  const auto position = replay(rules, appeal.record, last.after_moves);
  fmt::print("{}", draw_text(scene_to_proto(position->scene(appeal.seat))));
  const std::string& log = replayed.record.seats(appeal.seat.index).log();
  const bool moved = replayed.record.moves_size() > last.after_moves;
  const v1::MoveRecord move = moved ? replayed.record.moves(last.after_moves) : v1::MoveRecord();
  if (flags.move > 0 && moved) {
    print_indented("Its log of this turn:", join(log_of(move, log_lines(log)), "\n"));
  } else {
    print_indented("Its log:", log);
  }
  print_turns(replayed);
  if (replayed.record.result().has_loser()) {
    fmt::print("Forfeit: {}\n", replayed.record.result().reason());
    print_indented("Where it was:", replayed.record.result().fault().backtrace());
  } else {
    // A tournament's build has no name of its own.
    const std::string& name = plugin.name.empty() ? appeal.record.seats(appeal.seat.index).name()
                                                  : appeal.player->facts().name;
    fmt::print("{} played {}{} in {}\n", name, last.answer.move,
               last.answer.at_deadline ? ", its best at the deadline," : "",
               format_duration(last.answer.timing.charged));
    if (move.has_report()) fmt::print("It reported {}\n", report_text(move.report()));
  }
  if (appeal.fault != v1::ENDING_UNSPECIFIED) fmt::print("{}\n", verdict_on(appeal, replayed));
}

}  // namespace arbiter::cli
