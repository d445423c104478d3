#include <cstdlib>
#include <memory>

#include <CLI/CLI.hpp>
#include <pwd.h>
#include <unistd.h>

#include <arbiter/text.hpp>

#include "api/endpoint.hpp"
#include "cli/commands.hpp"
#include "cli/flag_values.hpp"
#include "cli/interrupt.hpp"
#include "cli/known_rules.hpp"
#include "cli/referee_link.hpp"
#include "crypto/digest.hpp"
#include "files/files.hpp"
#include "game/player_spec.hpp"
#include "game/time_control.hpp"
#include "messages/game_spec.hpp"
#include "store/profiles.hpp"
#include "terminal/play/context.hpp"
#include "terminal/screen.hpp"
#include "text/shell.hpp"

namespace arbiter::cli {
namespace {

struct PlayFlags {
  play::PlayOptions wanted;
  std::vector<std::string> options;
  std::string clock;
  std::string seed;
  bool plain = false;
  RefereeFlags referee;
};

std::string login_name() {
  for (const char* variable : {"LOGNAME", "USER"}) {
    const char* name = std::getenv(variable);
    if (name != nullptr && *name != '\0') return name;
  }
  const passwd* account = getpwuid(getuid());
  return account != nullptr ? account->pw_name : "player";
}

play::PlayOptions play_options(const PlayFlags& flags) {
  play::PlayOptions wanted = flags.wanted;
  if (wanted.name.empty()) wanted.name = login_name();
  if (!flags.clock.empty()) wanted.clock = parse_clock(flags.clock);
  if (!flags.seed.empty()) wanted.seed = parse_seed(flags.seed);
  const OptionMap options = parse_game_options(flags.options);
  wanted.options.insert(options.begin(), options.end());
  wanted.name = checked_name(wanted.name);
  // A remote referee has a working folder of its own.
  const bool program = !wanted.against.empty() && !wanted.against.starts_with("human:");
  wanted.against = printable(program ? absolute_player(wanted.against) : wanted.against);
  return wanted;
}

std::filesystem::path token_folder(const RefereeFlags& referee) {
  if (referee.address.empty()) return {};
  const auto all = data_folder() / "seats";
  auto folder = all / digest(to_string(Endpoint::parse(referee.address))).substr(0, 16);
  create_directories(folder);
  permissions(all, std::filesystem::perms::owner_all);
  return folder;
}

std::string command_for(const RefereeFlags& referee) {
  std::vector<std::string> words = referee.words();
  words.insert(words.begin(), {"arbiter", "play"});
  return shell_command(words);
}

void run_play(const PlayFlags& flags) {
  play::PlayOptions wanted = play_options(flags);
  const RefereeLink link(flags.referee);
  if (is_rules_path(wanted.game)) {
    const Rules& rules = rules_at(link.connection(), wanted.game);
    wanted.game = game_spec(rules.name, library_hash(rules));
  }
  const play::Context context{
      .referee = link.connection(),
      .token_folder = token_folder(flags.referee),
      .keyring = {name_key_folder(flags.referee)},
      .command = command_for(flags.referee),
      .stop = interrupt_token(),
  };
  if (flags.plain || !terminal::Screen::available()) return play::play_in_lines(context, wanted);
  play::play_on_screen(context, wanted);
}

}  // namespace

void add_play_command(CLI::App& app) {
  const auto flags = std::make_shared<PlayFlags>();
  play::PlayOptions& wanted = flags->wanted;
  CLI::App& play = *app.add_subcommand("play", "Play a game, full-screen or in plain lines");
  const auto add = [&](const char* name, auto& value, const char* type, const char* help) {
    return play.add_option(name, value, help)->type_name(type);
  };
  const auto add_optional = [&](const char* name, std::optional<std::string>& value,
                                const char* type, const char* help) {
    const auto keep = [&value](const std::string& text) { value = text; };
    return play.add_option_function<std::string>(name, keep, help)->expected(0, 1)->type_name(type);
  };
  add("game,--game", wanted.game, "GAME", "A game, or the path of a library of rules [reversi]");
  add("--as", wanted.name, "NAME", "Whose record and level to keep [your login name]");
  add("--against", wanted.against, "PLAYER",
      "A player, or human[:name=NAME] for two at one keyboard [adaptive in Reversi]");
  const auto only_for_new_games = {
      add("--role", wanted.role, "ROLE", "Your part, such as white or responder"),
      add("--option", flags->options, "KEY=VALUE", "An option of the game")
          ->allow_extra_args(false),
      add("--clock", flags->clock, "BANK+INCREMENT", "Your clock, such as 5m+3s [none]"),
      add("--seed", flags->seed, "S", "Decides the deals and the computer's choices"),
  };
  CLI::Option* resume =
      add_optional("--resume", wanted.resume, "[ID or FILE]", "Continue a game [your newest]");
  CLI::Option* review =
      add_optional("--review", wanted.review, "[ID]", "Go over a finished game [your newest]");
  review->excludes(resume);
  for (CLI::Option* option : only_for_new_games) option->excludes(resume)->excludes(review);
  play.add_flag("--plain", flags->plain, "Plain lines, even on a terminal");
  flags->referee.add_to(play);
  play.footer(
      "Examples:\n"
      "  arbiter play\n"
      "  arbiter play bagels --role responder\n"
      "  arbiter play dots-and-boxes --option size=3x3 --against hard\n"
      "  arbiter play --resume");
  play.callback([flags] { run_play(*flags); });
}

}  // namespace arbiter::cli
