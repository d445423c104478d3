// `arbiter rules`: writing, building and checking a game of one's own.
#include <cstdio>
#include <filesystem>
#include <memory>

#include <CLI/CLI.hpp>
#include <boost/json/value.hpp>
#include <fmt/format.h>

#include <arbiter/v1/game_service.pb.h>

#include "cli/commands.hpp"
#include "cli/flag_values.hpp"
#include "cli/known_rules.hpp"
#include "cli/output.hpp"
#include "cli/plugin_actions.hpp"
#include "cli/referee_link.hpp"
#include "entries/scaffold.hpp"
#include "files/files.hpp"
#include "files/scratch_folder.hpp"
#include "game/game_type.hpp"
#include "rules/conformance.hpp"
#include "rules/hosted_rules.hpp"
#include "text/shell.hpp"

namespace arbiter::cli {
namespace {

struct RulesFlags {
  std::string game;
  std::vector<std::string> options;
  int depth = 0;
  bool json = false;
  PluginFlags build;
  RefereeFlags referee;
};

void new_rules(const RulesFlags& flags) {
  const std::filesystem::path source = write_new_rules(flags.game);
  const std::string file = source.stem().native() + ".so";
  fmt::print(
      "Wrote {0}. Next:\n"
      "  arbiter rules build {1} -o {2}\n"
      "  arbiter rules check ./{2}\n"
      "  arbiter play ./{2}\n",
      printable(source.native()), shell_word(printable(source.native())), file);
}

// A server may be watching the output, so it gets only a library that loads.
void build_rules(const RulesFlags& flags) {
  build_library(flags.build, [&](const auto& output, const CompileSettings& settings) {
    const ScratchFolder scratch;
    const std::filesystem::path draft = scratch.path() / "rules.so";
    std::string warnings = compile_plugin(flags.build.sources, draft, settings);
    const std::string content = read_rules_file(draft);
    std::ignore = host_library(output, content);
    replace_file(output, content);
    return warnings;
  });
}

void print_verdict(const conformance::Verdict& verdict, const std::string& role) {
  const std::string check = verdict.check + (role.empty() ? "" : ", as " + role);
  if (verdict.problem.empty()) return fmt::print("ok      {}\n", check);
  fmt::print("FAILED  {}: {}\n", check, verdict.problem);
  constexpr std::size_t max_shown = 200;
  const auto shown = std::span(verdict.moves).first(std::min(verdict.moves.size(), max_shown));
  if (shown.empty()) return fmt::print("        at the start of the game\n");
  fmt::print("        after the moves: {}{}\n", printable(join(shown, " ")),
             shown.size() < verdict.moves.size() ? " ..." : "");
}

void check_rules(const RulesFlags& flags) {
  const Rules& rules = known_rules().open(flags.game);
  const OptionMap options = parse_game_options(flags.options);
  // The suite explains rules that cannot start. A wrong option is the caller's fault.
  if (!options.empty()) complete_options(rules, options);
  boost::json::array checks;
  int failed = 0;
  for (const conformance::Setting& setting : conformance::settings_of(rules, options)) {
    conformance::run(setting, [&](const conformance::Verdict& verdict) {
      if (!verdict.problem.empty()) ++failed;
      checks.push_back({{"check", verdict.check},
                        {"role", setting.role},
                        {"problem", verdict.problem},
                        {"moves", printable(join(verdict.moves, " "))}});
      if (!flags.json) print_verdict(verdict, setting.role);
      std::fflush(stdout);
    });
  }
  const std::size_t count = checks.size();
  if (flags.json) {
    print_json({{"game", rules.name}, {"passed", failed == 0}, {"checks", std::move(checks)}});
  }
  if (failed > 0) {
    throw Error(Error::Failed, fmt::format("{} failed {} of {} checks", rules.name, failed, count));
  }
  if (!flags.json) fmt::print("{} passed every check.\n", rules.name);
}

void list_rules(const RulesFlags& flags) {
  v1::ListGameTypesResponse listed;
  if (flags.referee.address.empty()) {
    for (const Rules& rules : known_rules().all()) *listed.add_game_types() = game_type(rules);
  } else {
    RefereeLink(flags.referee)
        .connection()
        .list<v1::ListGameTypesResponse>(v1::ListGameTypesRequest(), [&](const auto& page) {
          listed.mutable_game_types()->MergeFrom(page.game_types());
          return true;
        });
  }
  if (flags.json) return print_json(to_json(listed));
  std::vector<std::vector<std::string>> rows;
  for (const v1::GameType& type : listed.game_types()) {
    std::vector<std::string> options;
    for (const v1::GameOption& option : type.options()) {
      options.push_back(printable(option.key() + '=' + option.default_value()));
    }
    rows.push_back(
        {printable(type.name()), printable(type.title()), std::to_string(type.seats_size()),
         type.rules_hash().empty() ? "shipped" : printable(type.rules_hash().substr(0, 12)),
         join(options, " ")});
  }
  print_table({"Game", "Title", "Seats", "Rules", "Options"}, rows);
}

void count_positions(const RulesFlags& flags) {
  const Rules& rules = known_rules().open(flags.game);
  if (rules.has_chance) {
    throw Error(Error::Invalid, rules.name + " has chance, whose outcomes cannot be counted");
  }
  const std::uint64_t leaves =
      count_leaves(*start_game(rules, parse_game_options(flags.options)), flags.depth);
  if (!flags.json) return fmt::print("{}\n", leaves);
  print_json({{"game", rules.name}, {"depth", flags.depth}, {"leaves", leaves}});
}

void add_game_to_try(CLI::App& command, RulesFlags& flags) {
  command.add_option("GAME", flags.game, "A game's name, or the path of a library")->required();
  command.add_option("--option", flags.options, "An option of the game; may be repeated")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  command.add_flag("--json", flags.json, "Print one JSON object");
}

}  // namespace

void add_rules_command(CLI::App& app) {
  const auto flags = std::make_shared<RulesFlags>();
  CLI::App& rules = *app.add_subcommand("rules", "Write, build and check a game of your own");
  rules.footer("Example: arbiter rules new pebbles");
  rules.require_subcommand(1);
  const auto add = [&](const char* name, const char* help, const std::string& example,
                       void (*action)(const RulesFlags&)) -> CLI::App& {
    CLI::App& command = *rules.add_subcommand(name, help);
    command.footer("Example: arbiter rules " + example);
    command.callback([flags, action] { action(*flags); });
    return command;
  };
  add("new", "Write a small, whole game into the folder NAME", "new pebbles", new_rules)
      .add_option("NAME", flags->game, "The game's name")
      ->required();

  CLI::App& build = add("build", "Compile source into a library of rules",
                        "build pebbles/pebbles.cpp -o pebbles.so", build_rules);
  build.add_option("SOURCE", flags->build.sources, "Source files, or a folder of them")->required();
  build.add_option("-o,--out", flags->build.output, "The library to write [SOURCE's name, as .so]")
      ->type_name("FILE.so");
  build.add_flag("--debug", flags->build.compile.debug, "With symbols and no optimisation");
  build.add_flag("--trusted", flags->build.compile.trusted, "Let the compiler read any file");

  add_game_to_try(add("check", "Test rules along random games, and explain each failure",
                      "check qubic", check_rules),
                  *flags);

  CLI::App& list = add("list", "List the games that can be named", "list", list_rules);
  list.add_flag("--json", flags->json, "Print one JSON object");
  flags->referee.add_remote_to(list);

  CLI::App& perft =
      add("perft", "Count the leaves of the tree of moves, to compare with known counts",
          "perft reversi 6 --option size=6", count_positions);
  add_game_to_try(perft, *flags);
  perft.add_option("DEPTH", flags->depth, "In plies. A pass is a ply, and a finished game a leaf")
      ->required()
      ->check(CLI::Range(0, 100).description(""));
}

}  // namespace arbiter::cli
