#include "cli/known_rules.hpp"

#include <algorithm>
#include <deque>

#include <CLI/CLI.hpp>

#include <arbiter/v1/game_service.pb.h>

#include "cli/referee_link.hpp"
#include "errors/catch_error.hpp"
#include "game/player_spec.hpp"
#include "messages/game_spec.hpp"

namespace arbiter::cli {
namespace {

Rules described_by(const v1::GameType& type) {
  Rules rules{.name = printable(type.name()),
              .title = printable(type.title()),
              .version = type.rules_version(),
              .seats = {type.seats().begin(), type.seats().end()},
              .has_chance = type.has_chance(),
              .has_secrets = type.has_secrets()};
  if (rules.seats.empty()) throw Error(Error::BadData, "the referee's game has no seats");
  for (const v1::GameOption& option : type.options()) {
    rules.options.push_back({option.key(), option.default_value(), "", option.variant()});
  }
  rules.start = [](Options& options) {
    options.take_all();
    return nullptr;
  };
  if (!type.rules_hash().empty()) rules.source = {.hash = type.rules_hash(), .path = rules.name};
  return rules;
}

const Rules* local_rules_for(const v1::GameType& type) {
  const Rules* found = nullptr;
  if (!type.rules_hash().empty()) {
    std::ignore = catch_error([&] { found = &known_rules().library(type.rules_hash()); });
    return found;
  }
  for (const Rules& rules : known_rules().shipped()) {
    if (rules.name == type.name() && rules.version == type.rules_version()) found = &rules;
  }
  return found;
}

}  // namespace

// It is never destroyed, since games may still be under way when the process exits.
RulesLibraries& known_rules() {
  static auto* const libraries = [] {
    const std::filesystem::path data = data_folder_path();
    return new RulesLibraries(
        {.order = {"reversi", "bagels", "dots-and-boxes", "qubic", "connect-four", "checkers",
                   "battleship", "cribbage", "blackjack"},
         .index = data.empty() ? data : data / "rules"});
  }();
  return *libraries;
}

void add_rules_flag(CLI::App& parent) {
  for (CLI::App* command : parent.get_subcommands({})) {
    add_rules_flag(*command);
    const auto has = [&](const char* name) {
      return command->get_option_no_throw(name) != nullptr;
    };
    const bool is_of_games = has("--game") || has("--db") || has("--max-memory") || has("files");
    const bool is_of_rules = parent.get_name() == "rules" && has("--json");
    if (!is_of_games && !is_of_rules) continue;
    const auto offer = [](const std::vector<std::string>& places) {
      for (const std::string& place : places) known_rules().offer(place);
    };
    command
        ->add_option_function<std::vector<std::string>>(
            "--rules", offer, "A folder of libraries of rules, or one; may be repeated")
        ->type_name("DIR")
        ->allow_extra_args(false)
        ->check(CLI::Validator(CLI::ExistingPath).description(""));
  }
}

std::string requested_game(const std::string& game) {
  if (!is_rules_path(game)) return printable(game);
  const Rules& rules = known_rules().open(game);
  return game_spec(rules.name, library_hash(rules));
}

const Rules& rules_at(const Connection& referee, const std::string& game) {
  v1::GetGameTypeRequest request;
  v1::GameType type;
  const auto ask = [&](const std::string& spec) {
    request.set_game(spec);
    type = referee.call<v1::GetGameTypeResponse>(request).game_type();
  };
  // Anyone may ask for a library that the referee has. Only the operator may have it load a path.
  if (const auto failure = catch_error([&] { ask(requested_game(game)); })) {
    if (!is_rules_path(game) || failure->kind() != Error::NotFound) throw Error(*failure);
    ask(printable(absolute_path(game)));
  }
  if (const Rules* local = local_rules_for(type)) return *local;
  static std::deque<Rules> described;
  return described.emplace_back(described_by(type));
}

}  // namespace arbiter::cli
