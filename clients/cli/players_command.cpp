#include <memory>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "cli/commands.hpp"
#include "cli/known_rules.hpp"
#include "cli/output.hpp"
#include "cli/referee_link.hpp"
#include "messages/profile_text.hpp"
#include "store/profiles.hpp"
#include "terminal/play/name_keys.hpp"
#include "terminal/play/wording.hpp"

namespace arbiter::cli {
namespace {

struct PlayersFlags {
  std::string name;
  std::string game = "reversi";
  int level = 0;
  std::string key;
  bool json = false;
  RefereeFlags referee;
};

void print_profile(const v1::Profile& profile, bool json) {
  if (json) return print_json(to_json(profile));
  const bool has_levels = !profile.outlook().empty();
  fmt::print("{} at {}{}\n{}\nLast ten: {}\n", printable(profile.name()), printable(profile.game()),
             has_levels ? fmt::format(": level {}", profile.level()) : "",
             play::totals_line(profile), recent_results(profile));
  if (has_levels) fmt::print("{}\n", printable(profile.outlook()));
}

void list_players(const PlayersFlags& flags, const Connection& referee) {
  v1::ListProfilesRequest request;
  request.set_game(requested_game(flags.game));
  boost::json::array objects;
  std::vector<std::vector<std::string>> rows;
  referee.list<v1::ListProfilesResponse>(request, [&](const v1::ListProfilesResponse& page) {
    for (const v1::Profile& profile : page.profiles()) {
      objects.push_back(to_json(profile));
      rows.push_back({printable(profile.name()), std::to_string(profile.level()),
                      std::to_string(profile.wins()), std::to_string(profile.draws()),
                      std::to_string(profile.losses()), recent_results(profile)});
    }
    return true;
  });
  if (flags.json) return print_json({{"players", objects}});
  print_table({"Name", "Level", "Wins", "Draws", "Losses", "Last ten"}, rows);
}

void show_player(const PlayersFlags& flags, const Connection& referee) {
  v1::GetProfileRequest request;
  request.set_name(checked_name(flags.name));
  request.set_game(requested_game(flags.game));
  const auto response = referee.call<v1::GetProfileResponse>(request);
  if (!response.known()) warn(quote(flags.name) + " has not finished a game of " + flags.game);
  print_profile(response.profile(), flags.json);
}

void set_player_level(const PlayersFlags& flags, const Connection& referee) {
  v1::SetLevelRequest request;
  request.set_name(checked_name(flags.name));
  request.set_game(requested_game(flags.game));
  request.set_level(flags.level);
  print_profile(referee.call<v1::SetLevelResponse>(request).profile(), flags.json);
}

void claim_player_name(const PlayersFlags& flags, const Connection& referee) {
  const play::NameKeyring keyring{name_key_folder(flags.referee)};
  if (keyring.folder.empty()) throw Error(Error::Failed, "set HOME, so that the key can be kept");
  const std::string name = checked_name(flags.name);
  const std::string key = keyring.claim(referee, name, flags.key);
  if (flags.json) return print_json({{"name", name}, {"key", key}});
  fmt::print("The name {} is yours. Its key is {}\n", quote(name), key);
}

void release_player_name(const PlayersFlags& flags, const Connection& referee) {
  v1::ReleaseNameRequest request;
  request.set_name(checked_name(flags.name));
  referee.call<v1::ReleaseNameResponse>(request);
  if (flags.json) return print_json({{"name", request.name()}});
  fmt::print("The name {} is free to be claimed again\n", quote(request.name()));
}

}  // namespace

void add_players_command(CLI::App& app) {
  const auto flags = std::make_shared<PlayersFlags>();
  CLI::App& players = *app.add_subcommand("players", "People's names, records and adaptive levels");
  players.require_subcommand(1)->footer("Example: arbiter players show ada");
  const auto add = [&](const char* name, const char* help, const std::string& example, auto run) {
    CLI::App* command = players.add_subcommand(name, help);
    command->add_flag("--json", flags->json, "Print one JSON object");
    flags->referee.add_store_to(*command);
    command->footer("Example: arbiter players " + example);
    command->callback([flags, run] { run(*flags, RefereeLink(flags->referee).connection()); });
    return command;
  };
  CLI::App* list = add("list", "Everyone who has a record", "list --game bagels", list_players);
  CLI::App* show = add("show", "One person's record and level", "show ada --json", show_player);
  CLI::App* set = add("set", "Set a person's level", "set ada --level 5", set_player_level);
  CLI::App* claim =
      add("claim", "Claim a name, or print or enter its key", "claim ada", claim_player_name);
  CLI::App* release =
      add("release", "Free a claimed name, as the operator", "release ada", release_player_name);
  for (CLI::App* command : {list, show, set}) {
    command->add_option("--game", flags->game, "Each game has its own records [reversi]")
        ->type_name("GAME");
  }
  claim->add_option("--key", flags->key, "The name's key, from another device")->type_name("KEY");
  for (CLI::App* command : {show, set, claim, release}) {
    command->add_option("name", flags->name, "The person")->type_name("NAME")->required();
  }
  set->add_option("--level", flags->level, "From 1 to 9")->type_name("N")->required();
}

}  // namespace arbiter::cli
