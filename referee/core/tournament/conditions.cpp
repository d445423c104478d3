#include "tournament/conditions.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "crypto/digest.hpp"
#include "game/time_control.hpp"
#include "stats/sprt.hpp"
#include "system/resources.hpp"

namespace arbiter::tournament {
namespace {

// Change it whenever the same settings come to give other games, so that a rerun says so.
constexpr const char* key_format = "2 ";

constexpr int default_games = 10;
constexpr int default_sprt_games = 100'000;

void require_count(const std::string& what, int count, int max) {
  if (count >= 0 && count <= max) return;
  throw Error(Error::Invalid, fmt::format("{} must be from 1 to {}, not {}", what, max, count));
}

void require_playable(const v1::MatchSettings& settings, const Rules& rules) {
  require_count("games", settings.games(), max_games);
  require_count("jobs", settings.jobs(), max_jobs);
  validate(settings.clock());
  if (settings.has_sprt()) stats::validate(settings.sprt());
  if (rules.seats.size() > 2) {
    throw Error(Error::Invalid, "a match needs a game with one or two seats, unlike " + rules.name);
  }
  if (settings.reuse() && rules.has_chance) {
    throw Error(Error::Invalid, "--reuse is refused for " + rules.name +
                                    ": each deal is played twice, and a player could remember it");
  }
}

v1::MatchSettings completed(v1::MatchSettings settings, const Rules& rules,
                            const OptionMap& options) {
  require_playable(settings, rules);
  settings.set_game(rules.name);
  settings.set_rules_hash(library_hash(rules));
  settings.set_solo(!rules.source.path.empty() && rules.seats.size() == 1);
  for (const auto& [key, value] : options) (*settings.mutable_options())[key] = value;
  *settings.mutable_clock() = program_clock(settings.clock());
  if (settings.games() == 0) {
    settings.set_games(settings.has_sprt() ? default_sprt_games : default_games);
  }
  if (settings.jobs() == 0) settings.set_jobs(std::min(core_count(), max_jobs));
  // 53 bits survive any reader of JSON.
  if (!settings.has_seed()) settings.set_seed(unguessable_seed() >> 11U);
  if (settings.has_sprt() && settings.sprt().model() == v1::ELO_MODEL_UNSPECIFIED) {
    settings.mutable_sprt()->set_model(v1::ELO_MODEL_NORMALIZED);
  }
  if (settings.openings().empty()) {
    const std::string choice = rules.default_openings.empty() ? "none" : rules.default_openings;
    settings.set_openings(settings.has_openings_text() ? "openings" : choice);
  }
  if (settings.reuse() && rules.has_secrets && settings.openings() != "none") {
    throw Error(
        Error::Invalid,
        "--reuse is refused for " + rules.name +
            " with openings: each is played twice, and a player could remember its secrets");
  }
  return settings;
}

// One member of each seat's competitor, in the order of the seats.
template <typename Member>
std::vector<std::string> by_seat(const ScheduledGame& scheduled, const Field& field,
                                 Member member) {
  std::vector<std::string> values;
  for (const int index : scheduled.seats) {
    if (index != nobody) values.push_back(std::invoke(member, field[index]));
  }
  return values;
}

// The same from either seat, so that both games of a pair get one opening and one deal.
std::string salt_of(const ScheduledGame& scheduled, const Field& field) {
  std::vector<std::string> salts = by_seat(scheduled, field, &Competitor::salt);
  std::ranges::sort(salts);
  return salts.front().empty() ? "" : " " + join(salts, " ");
}

}  // namespace

const Rules& rules_for(const RulesRegistry& registry, const v1::MatchSettings& settings) {
  if (settings.rules_hash().empty()) {
    // Settings that were pinned to a shipped game keep it when a library takes its name.
    const std::vector<Rules>& shipped = registry.shipped();
    const auto found = std::ranges::find(shipped, settings.game(), &Rules::name);
    return found != shipped.end() ? *found : registry.find(settings.game());
  }
  try {
    return registry.library(settings.rules_hash());
  } catch (const Error& error) {
    const std::string& game = settings.game();
    throw Error(error.kind(),
                fmt::format("these games need the rules {} with the hash {}, and {}",
                            quote(game.substr(game.rfind('/') + 1)),
                            printable(settings.rules_hash().substr(0, 12)), error.what()));
  }
}

void pin_rules(v1::MatchSettings& settings, const Rules& rules) {
  settings.set_game(rules.source.path.empty() ? rules.name : printable(rules.source.path));
  settings.set_rules_hash(library_hash(rules));
}

Conditions::Conditions(const RulesRegistry& registry, const v1::MatchSettings& asked,
                       const std::string& limits)
    : rules_(&rules_for(registry, asked)),
      options_(complete_options(*rules_, {asked.options().begin(), asked.options().end()})),
      settings_(completed(asked, *rules_, options_)),
      openings_(settings_, *rules_, options_) {
  settings_.clear_openings_text();
  std::string text =
      fmt::format("{} {} {} {} {} {} {}", rules_->name, rules_->version,
                  settings_.clock().bank_us(), settings_.clock().increment_us(),
                  settings_.clock().move_limit_us(), settings_.seed(), openings_.identity());
  for (const auto& [key, value] : options_) text += fmt::format("\n{}={}", key, value);
  text += fmt::format("\n{} {}", limits, settings_.reuse());
  if (!settings_.rules_hash().empty()) text += "\nrules " + settings_.rules_hash();
  identity_ = digest(key_format + text);
}

std::optional<v1::Sprt> Conditions::sprt() const {
  return settings_.has_sprt() ? std::optional(settings_.sprt()) : std::nullopt;
}

void Conditions::require_suitable(const std::string& name, const PlayerFacts& player) const {
  if (!player.takes_openings && settings_.openings() != "none") {
    throw Error(Error::Invalid, name + " can only play from the start, so give --openings none");
  }
  if (player.takes_positions || !openings_.has_set_position()) return;
  throw Error(
      Error::Invalid,
      fmt::format("{} cannot start from the set positions in {}; use openings that are moves", name,
                  printable(settings_.openings())));
}

std::string Conditions::key(const ScheduledGame& scheduled, const Field& field) const {
  constexpr std::size_t digits = 24;
  // No name holds a line break.
  const std::string game =
      fmt::format("{}\n{}\n{}\n{}\n{}", identity_, scheduled.deal, salt_of(scheduled, field),
                  fmt::join(by_seat(scheduled, field, &Competitor::stable_name), "\n"),
                  fmt::join(by_seat(scheduled, field, &Competitor::version), "\n"));
  return digest(game).substr(0, digits);
}

v1::GameRecord Conditions::new_record(const ScheduledGame& scheduled, const Field& field) const {
  const std::string salt = salt_of(scheduled, field);
  v1::GameRecord record = new_game(*rules_, options_, openings_.for_deal(scheduled.deal, salt));
  for (const int index : scheduled.seats) {
    if (index == nobody) continue;
    add_hosted_seat(record, field[index].name, field[index].player,
                    field[index].clock.value_or(settings_.clock()));
  }
  (*record.mutable_tags())["Round"] = std::to_string(scheduled.deal + 1);
  const std::string players = join(by_seat(scheduled, field, &Competitor::version), "\n\n");
  set_seeds(record,
            derive_seed(settings_.seed(),
                        fmt::format("players {}{}\n{}\n", scheduled.deal, salt, players)),
            derive_seed(settings_.seed(), fmt::format("chance {}{}", scheduled.deal, salt)));
  return record;
}

}  // namespace arbiter::tournament
