// Reads the TOML form of a tournament.
#include <algorithm>
#include <cstdint>

#include <fmt/format.h>
#include <toml++/toml.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "entries/compile.hpp"
#include "entries/tournament_source.hpp"
#include "game/time_control.hpp"
#include "games/registry.hpp"
#include "stats/sprt.hpp"
#include "tournament/conditions.hpp"
#include "tournament/formats.hpp"

namespace arbiter::tournament {
namespace {

namespace fs = std::filesystem;

using Node = const toml::node&;

Error wrong_value(const std::string& wanted) { return {Error::BadData, "it must be " + wanted}; }

// Text, or a number or a truth value as it is written.
std::string text_of(Node node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* whole = node.as_integer()) return fmt::to_string(whole->get());
  if (const auto* real = node.as_floating_point()) return fmt::to_string(real->get());
  if (const auto* truth = node.as_boolean()) return fmt::to_string(truth->get());
  throw wrong_value("text in quotes");
}

template <typename Number>
Number number_of(Node node, Number min, Number max) {
  const auto number = parse_number<Number>(node.is_value() ? text_of(node) : "");
  if (number && *number >= min && *number <= max) return *number;
  throw wrong_value(fmt::format("a {}number from {} to {}",
                                std::is_integral_v<Number> ? "whole " : "", min, max));
}

bool truth_of(Node node) {
  if (const auto* truth = node.as_boolean()) return truth->get();
  throw wrong_value("true or false");
}

// A lone value counts as a list of one.
std::vector<std::string> texts_of(Node node) {
  if (!node.is_array()) return {text_of(node)};
  std::vector<std::string> texts;
  for (Node item : *node.as_array()) texts.push_back(text_of(item));
  return texts;
}

Error at_line(const Error& error, const toml::source_region& place) {
  return {Error::BadData, fmt::format("line {}: {}", place.begin.line, error.what())};
}

// Hands out a table's values, and notices the keys that nobody asked for.
class TableReader {
 public:
  explicit TableReader(const toml::table& table) : table_(table) {}

  // Calls `use` with the value, if there is one. Letter case does not matter, nor "-" for "_".
  template <typename Use>
  void read(const std::string& name, Use use) {
    known_.push_back(name);
    int found = 0;
    for (const auto& [key, node] : table_) {
      if (spelling(key.str()) != name) continue;
      try {
        if (++found > 1) throw Error(Error::BadData, "it is given twice");
        use(node);
      } catch (const Error& error) {
        throw at_line(error.at(name), key.source());
      }
    }
  }

  void refuse_unknown() const {
    for (const auto& [key, node] : table_) {
      if (std::ranges::count(known_, spelling(key.str())) > 0) continue;
      throw at_line(
          {Error::BadData, "unknown key " + quote(key.str()) + "; try " + join(known_, ", ")},
          key.source());
    }
  }

 private:
  static std::string spelling(std::string_view key) {
    std::string name = lower_case(key);
    std::ranges::replace(name, '-', '_');
    return name;
  }

  const toml::table& table_;
  std::vector<std::string> known_;
};

void read_game_options(const RulesRegistry& registry, Node node, v1::MatchSettings& settings) {
  if (!node.is_table()) throw wrong_value("a table, begun with [options]");
  for (const auto& [key, value] : *node.as_table()) {
    const auto has_it = [name = key.str()](const Rules& rules) {
      return (std::ranges::count(rules.options, name, &GameOption::key) > 0);
    };
    // With no game named here, a flag may name any.
    if (settings.game().empty() ? std::ranges::none_of(registry.all(), has_it)
                                : !has_it(registry.find(settings.game()))) {
      throw Error(Error::BadData, fmt::format("{} on line {} is not an option of the game",
                                              quote(key.str()), key.source().begin.line));
    }
    (*settings.mutable_options())[std::string(key.str())] = text_of(value);
  }
}

void read_match_settings(const RulesRegistry& registry, TableReader& table, const fs::path& folder,
                         TournamentSource& source) {
  v1::MatchSettings& settings = *source.spec.mutable_settings();
  table.read("game", [&](Node node) { settings.set_game(registry.find(text_of(node)).name); });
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
    entry.set_name(is_source_file(file) || is_library(file) ? file.stem() : file.filename());
  });
  table.read("name", [&](Node node) { entry.set_name(text_of(node)); });
  table.read("baseline", [&](Node node) { entry.set_baseline(truth_of(node)); });
  table.refuse_unknown();
  if (entry.path().empty() != entry.player().empty()) return entry;
  throw at_line({Error::BadData, "an entry needs either a path or a player"}, keys.source());
}

void read_field(TableReader& table, const fs::path& folder, TournamentSource& source) {
  const auto located = [&](const std::string& name) { return player_entry(name, folder).player(); };
  const toml::array* entries = nullptr;
  table.read("entry", [&](Node node) {
    if (!node.is_array_of_tables()) throw wrong_value("tables, each begun with [[entry]]");
    entries = node.as_array();
  });
  if (entries != nullptr) {
    for (Node entry : *entries) *source.spec.add_entries() = read_entry(*entry.as_table(), folder);
  }
  table.read("submissions", [&](Node node) { source.add_folder(folder / text_of(node)); });
  table.read("baselines", [&](Node node) {
    for (const std::string& name : texts_of(node)) source.baselines.push_back(located(name));
  });
  table.read("anchor", [&](Node node) { source.spec.set_anchor(located(text_of(node))); });
  table.read("anchor_rating",
             [&](Node node) { source.spec.set_anchor_rating(number_of(node, -1e6, 1e6)); });
}

toml::table parse_toml(std::string_view text) {
  // The parser recurses once for each part of a dotted key.
  constexpr int max_dots = 1000;
  for (const std::string_view line : split(text, "\n")) {
    if (std::ranges::count(line, '.') <= max_dots) continue;
    throw Error(Error::BadData, fmt::format("a line has over {} dots", max_dots));
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw at_line({Error::BadData, "not TOML: " + printable(error.description())}, error.source());
  }
}

}  // namespace

TournamentSource parse_tournament_file(const RulesRegistry& registry, std::string_view text,
                                       const fs::path& folder) {
  const toml::table keys = parse_toml(text);
  TableReader table(keys);
  TournamentSource source;
  v1::TournamentSpec& spec = source.spec;
  table.read("name", [&](Node node) { spec.set_name(text_of(node)); });
  table.read("format", [&](Node node) { spec.set_format(parse_format(text_of(node))); });
  table.read("rounds", [&](Node node) { spec.set_rounds(number_of(node, 1, 1000)); });
  read_match_settings(registry, table, folder, source);
  read_field(table, folder, source);
  table.refuse_unknown();
  return source;
}

}  // namespace arbiter::tournament
