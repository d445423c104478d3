#include "cli/game_flags.hpp"

#include <CLI/CLI.hpp>

#include "cli/flag_values.hpp"
#include "cli/known_rules.hpp"
#include "entries/interface.hpp"
#include "game/time_control.hpp"

namespace arbiter::cli {

void GameFlags::add_to(CLI::App& command) {
  command.add_option("--game", game, "A game, or the path of a library of rules [reversi]")
      ->type_name("GAME");
  command.add_option("--option", settings, "An option of the game; may be repeated")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  command.add_option("--clock", bank, "Seconds in the bank, and added for each move [10+0.1]")
      ->type_name("BANK+INCREMENT");
  command.add_option("--move-time", move_time, "A limit for each move, such as 100ms")
      ->type_name("TIME");
  command
      .add_option("--interface", interface,
                  "Players given by path are a course's programs: caltech-cs2, toronto-csc384, "
                  "tjhsst or a folder. It sets the default clock")
      ->type_name("NAME[:k=v]");
}

const Rules& GameFlags::rules() const {
  return learned != nullptr ? *learned : known_rules().open(game);
}

OptionMap GameFlags::options() const {
  return complete_options(rules(), parse_game_options(settings));
}

v1::TimeControl GameFlags::clock() const {
  if (bank.empty() && move_time.empty()) {
    return program_clock(tournament::interface_clock(tournament::locate_interface(interface)));
  }
  v1::TimeControl asked = bank.empty() ? v1::TimeControl() : parse_clock(bank);
  if (!move_time.empty()) asked.set_move_limit_us(parse_duration(move_time).count());
  return program_clock(asked);
}

std::string GameFlags::player(const std::string& text) const {
  return tournament::with_interface(absolute_player(text), tournament::locate_interface(interface));
}

}  // namespace arbiter::cli
