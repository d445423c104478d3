#include "rules/library_file.hpp"

#include <algorithm>
#include <mutex>
#include <set>

#include <fmt/format.h>

#include "crypto/digest.hpp"
#include "files/files.hpp"
#include "files/sealed_copy.hpp"
#include "rules/hosted_rules.hpp"
#include "rules/open_library.hpp"
#include "rules/plain_name.hpp"
#include "rules/rules_hosts.hpp"

namespace arbiter {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_library_bytes = std::size_t{256} << 20U;
constexpr std::size_t max_text_bytes = 4000;
constexpr std::size_t max_listed = 64;

void require_of_rules(bool holds, const std::string& otherwise) {
  if (!holds) throw Error(Error::BadData, otherwise);
}

void require_plain_name(const std::string& what, const std::string& name) {
  require_of_rules(is_plain_name(name),
                   fmt::format("{} must be {}, not {}", what, plain_name_rule, quote(name)));
}

void check_description(const Rules& rules) {
  require_plain_name("its name", rules.name);
  require_of_rules(
      std::max({rules.options.size(), rules.roles.size(), rules.levels.size()}) <= max_listed,
      fmt::format("it may have {} options, roles or levels at most", max_listed));
  std::vector<std::string> texts{rules.title,        rules.how_to_play, rules.unit,
                                 rules.easy,         rules.medium,      rules.hard,
                                 rules.variant_hard, rules.analyst,     rules.default_openings};
  texts.insert(texts.end(), rules.levels.begin(), rules.levels.end());
  std::set<std::string> seats;
  for (const std::string& seat : rules.seats) {
    require_of_rules(!seat.empty() && seats.insert(lower_case(seat)).second,
                     "each seat needs a name of its own");
    texts.push_back(seat);
  }
  for (const GameOption& option : rules.options) {
    require_plain_name("an option's key", option.key);
    require_of_rules(lower_case(option.fallback) == option.fallback,
                     "the fallback of the option " + option.key + " must be in lower case");
    texts.insert(texts.end(), {option.fallback, option.help});
  }
  const auto add_options = [&](const OptionMap& options) {
    for (const auto& [key, value] : options) texts.insert(texts.end(), {key, value});
  };
  add_options(rules.people_options);
  for (const Role& role : rules.roles) {
    require_of_rules(role.seat.index >= 0 && role.seat.index < std::ssize(rules.seats),
                     "the role " + quote(role.name) + " names no seat");
    texts.push_back(role.name);
    add_options(role.options);
  }
  for (const std::string& text : texts) {
    require_of_rules(text.size() <= max_text_bytes && printable(text, "\n") == text,
                     fmt::format("each of its texts must be printable UTF-8 of at most {} bytes, "
                                 "unlike {}",
                                 max_text_bytes, quote(text)));
  }
}

void add_default_players(Rules& rules) {
  const auto fill = [](std::string& player, const std::string& fallback) {
    if (player.empty()) player = fallback;
  };
  if (rules.hard.empty() && !rules.has_secrets) {
    fill(rules.easy, "mcts:level=easy");
    fill(rules.medium, "mcts:level=medium");
    fill(rules.analyst, "mcts");
    rules.hard = "mcts";
  }
  fill(rules.hard, "random");
  fill(rules.medium, rules.hard);
  fill(rules.easy, rules.medium);
}

// Fills in what an author may leave out.
void complete_description(Rules& rules) {
  check_description(rules);
  if (rules.title.empty()) rules.title = rules.name;
  if (rules.unit.empty()) rules.unit = "points";
  if (rules.roles.empty()) {
    for (Seat seat; seat.index < std::ssize(rules.seats); ++seat.index) {
      rules.roles.push_back({rules.seats[seat.index], seat});
    }
  }
  for (Role& role : rules.roles) role.name = lower_case(role.name);
  add_default_players(rules);
}

// Few runs have a player that searches, so the copy is made when the first asks for it.
std::function<int()> copy_on_demand(std::string content) {
  struct Copy {
    std::mutex mutex;
    std::string content;
    Descriptor sealed;
  };
  const auto copy = std::make_shared<Copy>();
  copy->content = std::move(content);
  return [copy] {
    const std::scoped_lock lock(copy->mutex);
    if (!copy->sealed) copy->sealed = sealed_copy(copy->content);
    return copy->sealed.get();
  };
}

Rules load_shipped(const fs::path& file) {
  std::string content = read_rules_file(file);
  try {
    Rules rules = open_rules_library(file);
    complete_description(rules);
    rules.source = {.hash = digest(content), .sealed_copy = copy_on_demand(std::move(content))};
    return rules;
  } catch (const Error& error) {
    throw error.at(printable(file.native()));
  }
}

}  // namespace

std::vector<Rules> load_shipped_rules(const std::vector<std::string>& order) {
  const fs::path folder = installation() / "lib/arbiter/rules";
  std::vector<Rules> games;
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator(folder, unreadable)) {
    if (entry.path().extension() == ".so") games.push_back(load_shipped(entry));
  }
  if (unreadable) throw system_failure("cannot read " + folder.string(), unreadable.value());
  if (games.empty()) throw Error(Error::Failed, "there is no game in " + folder.string());
  std::ranges::sort(games, {}, [&](const Rules& rules) {
    return std::pair(std::ranges::find(order, rules.name) - order.begin(), rules.name);
  });
  return games;
}

std::string read_rules_file(const fs::path& file) {
  std::error_code unknown;
  if (!fs::exists(file, unknown) && !unknown) {
    throw Error(Error::NotFound, "there is no library of rules " + printable(file.native()));
  }
  if (!unknown && !fs::is_regular_file(file, unknown)) {
    throw Error(Error::BadData,
                printable(file.native()) + " is not a file; `arbiter rules build` makes a library");
  }
  return read_file(file, max_library_bytes);
}

HostedLibrary host_library(const fs::path& file, const std::string& content) {
  const auto hosts = std::make_shared<RulesHosts>(file.filename(), sealed_copy(content));
  Rules rules = hosted_rules(hosts);
  try {
    complete_description(rules);
  } catch (const Error& error) {
    throw error.at("the rules in " + quote(file.filename().native()) + " cannot be used");
  }
  rules.source.hash = digest(content);
  rules.source.path = file;
  return {std::move(rules), hosts};
}

}  // namespace arbiter
