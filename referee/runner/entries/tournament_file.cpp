// Reads the TOML form of a tournament.
#include <algorithm>
#include <cstdint>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "entries/compile.hpp"
#include "entries/interface.hpp"
#include "entries/rubric_file.hpp"
#include "entries/source_kinds.hpp"
#include "entries/toml_reader.hpp"
#include "entries/tournament_source.hpp"
#include "game/time_control.hpp"
#include "games/registry.hpp"
#include "stats/sprt.hpp"
#include "tournament/conditions.hpp"
#include "tournament/formats.hpp"

namespace arbiter::tournament {
namespace {

namespace fs = std::filesystem;

using namespace toml_reader;

void read_game_options(const RulesRegistry& registry, Node node, v1::MatchSettings& settings) {
  if (!node.is_table()) throw wrong_value("a table, begun with [options]");
  for (const auto& [key, value] : *node.as_table()) {
    const auto has_it = [name = key.str()](const Rules& rules) {
      return (std::ranges::count(rules.options, name, &GameOption::key) > 0);
    };
    // With no game named here, a flag may name any.
    if (settings.game().empty() ? std::ranges::none_of(registry.all(), has_it)
                                : !has_it(rules_for(registry, settings))) {
      throw Error(Error::BadData, fmt::format("{} on line {} is not an option of the game",
                                              quote(key.str()), key.source().begin.line));
    }
    (*settings.mutable_options())[std::string(key.str())] = text_of(value);
  }
}

void read_match_settings(const RulesRegistry& registry, TableReader& table, const fs::path& folder,
                         TournamentSource& source) {
  v1::MatchSettings& settings = *source.spec.mutable_settings();
  table.read("game", [&](Node node) {
    const std::string game = text_of(node);
    pin_rules(settings, registry.open(is_rules_path(game) ? (folder / game).native() : game));
  });
  table.read("options", [&](Node node) { read_game_options(registry, node, settings); });
  table.read("games", [&](Node node) { settings.set_games(number_of(node, 1, max_games)); });
  table.read("clock", [&](Node node) { *settings.mutable_clock() = parse_clock(text_of(node)); });
  table.read("move_time", [&](Node node) {
    settings.mutable_clock()->set_move_limit_us(parse_duration(text_of(node)).count());
  });
  table.read("openings",
             [&](Node node) { choose_openings(registry, settings, text_of(node), folder); });
  table.read("seed",
             [&](Node node) { settings.set_seed(number_of<std::uint64_t>(node, 0, UINT64_MAX)); });
  table.read("jobs", [&](Node node) { settings.set_jobs(number_of(node, 1, max_jobs)); });
  table.read("reuse", [&](Node node) { settings.set_reuse(truth_of(node)); });
  table.read("model", [&](Node node) { source.model = stats::parse_model(text_of(node)); });
  table.read("sprt", [&](Node node) {
    *settings.mutable_sprt() = stats::parse_sprt(join(texts_of(node), ","), source.model);
  });
}

v1::Entry read_entry(const toml::table& keys, const fs::path& folder) {
  TableReader table(keys);
  v1::Entry entry;
  table.read("player", [&](Node node) { entry = player_entry(text_of(node), folder); });
  table.read("path", [&](Node node) {
    const fs::path path = (folder / text_of(node)).lexically_normal();
    entry.set_path(path.has_filename() ? path : path.parent_path());
    const fs::path file = entry.path();
    entry.set_name(is_code(file) ? file.stem() : file.filename());
  });
  table.read("name", [&](Node node) { entry.set_name(text_of(node)); });
  table.read("interface", [&](Node node) {
    const std::string located = locate_interface(text_of(node), folder);
    entry.set_interface(located.empty() ? "none" : located);
  });
  table.read("baseline", [&](Node node) { entry.set_baseline(truth_of(node)); });
  table.refuse_unknown();
  if (entry.path().empty() != entry.player().empty()) return entry;
  throw at_line({Error::BadData, "an entry needs either a path or a player"}, keys.source());
}

void read_field(TableReader& table, const fs::path& folder, TournamentSource& source) {
  const auto located = [&](const std::string& name) { return player_entry(name, folder).player(); };
  for (const toml::table* entry : table.tables("entry")) {
    *source.spec.add_entries() = read_entry(*entry, folder);
  }
  table.read("submissions", [&](Node node) { source.add_submissions(folder / text_of(node)); });
  table.read("roster", [&](Node node) { source.roster = folder / text_of(node); });
  table.read("assignment", [&](Node node) { source.assignment = text_of(node); });
  table.read("names", [&](Node node) { source.show_names = truth_of(node); });
  table.read("interface",
             [&](Node node) { source.interface = locate_interface(text_of(node), folder); });
  table.read("baselines", [&](Node node) {
    for (const std::string& name : texts_of(node)) source.baselines.push_back(located(name));
  });
  table.read("anchor", [&](Node node) { source.spec.set_anchor(located(text_of(node))); });
  table.read("anchor_rating",
             [&](Node node) { source.spec.set_anchor_rating(number_of(node, -1e6, 1e6)); });
}

}  // namespace

TournamentSource parse_tournament_file(const RulesRegistry& registry, std::string_view text,
                                       const fs::path& folder, const MoreKeys& more_keys) {
  const toml::table keys = parse_toml(text);
  TableReader table(keys);
  if (more_keys) more_keys(table);
  TournamentSource source;
  v1::TournamentSpec& spec = source.spec;
  table.read("name", [&](Node node) { spec.set_name(text_of(node)); });
  table.read("format", [&](Node node) { spec.set_format(parse_format(text_of(node))); });
  table.read("rounds", [&](Node node) { spec.set_rounds(number_of(node, 1, 1000)); });
  read_match_settings(registry, table, folder, source);
  read_field(table, folder, source);
  table.read("rubric", [&](Node node) {
    *spec.mutable_rubric() = read_rubric(folder / text_of(node));
    source.leave_out(folder / text_of(node));
  });
  table.refuse_unknown();
  return source;
}

}  // namespace arbiter::tournament
