#include "live/referee.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <sys/resource.h>

#include <arbiter/text.hpp>

#include "auth/visibility.hpp"
#include "errors/catch_error.hpp"
#include "live/game_manager.hpp"
#include "live/lobby.hpp"
#include "store/game_lists.hpp"
#include "system/resources.hpp"
#include "tournament/conditions.hpp"

namespace arbiter {
namespace {

ResolverSettings with_visitors_limits(const RefereeSettings& settings) {
  ResolverSettings small = settings.resolver;
  small.limits.memory_mb =
      std::min<std::uint64_t>(small.limits.memory_mb, settings.limits.visitor_memory_mb);
  // Its threads inherit this, so however many it starts, they give way to other players.
  small.before_loading = [](int pid) { ::setpriority(PRIO_PROCESS, pid, 19); };
  return small;
}

// Whether it has options, other than those of an opponent that the game itself offers.
bool is_tuned(std::string_view spec, const Rules& rules) {
  return !PlayerSpec::parse(spec).options.empty() && spec != rules.easy && spec != rules.medium &&
         spec != rules.hard && spec != rules.variant_hard &&
         std::ranges::count(rules.levels, spec) == 0;
}

}  // namespace

Referee::Referee(const RulesRegistry& registry, const RefereeSettings& settings)
    : registry_(registry),
      is_shared_(settings.is_shared),
      visitor_memory_mb_(with_visitors_limits(settings).limits.memory_mb),
      cores_(std::min(default_jobs(settings.resolver.limits.memory_mb), tournament::max_jobs)),
      store_(settings.database),
      resolver_(settings.resolver),
      small_resolver_(with_visitors_limits(settings)),
      games_(std::make_unique<GameManager>(registry, store_, cores_, settings.limits,
                                           settings.is_shared ? settings.database : "")),
      lobby_(std::make_unique<Lobby>(*this)) {}

Referee::~Referee() = default;

const Rules& Referee::rules(const std::string& game, const Principal& principal) const {
  if (is_rules_path(game)) principal.require(Permission::LoadRules);
  return registry_.open(game);
}

const Rules& Referee::pin_rules(v1::MatchSettings& settings, const Principal& principal) const {
  const std::string& hash = settings.rules_hash();
  if (hash.empty()) {
    tournament::pin_rules(settings, rules(settings.game(), principal));
  } else if (is_rules_path(settings.game()) &&
             catch_error([&] { std::ignore = registry_.library(hash); }) &&
             rules(settings.game(), principal).source.hash != hash) {
    throw Error(Error::Refused,
                fmt::format("these games need the rules with the hash {}, and {} has changed "
                            "since; give that build of it with --rules FILE",
                            printable(hash.substr(0, 12)), printable(settings.game())));
  }
  return tournament::rules_for(registry_, settings);
}

std::string Referee::stored_game_name(const std::string& game) {
  if (game.empty()) return {};
  try {
    return registry_.find(game).name;
  } catch (const Error&) {
    bool is_stored = false;
    store_.read([&](Database& database) {
      visit_games(database, {.game = lower_case(game)}, [&](const v1::GameRecord& /*first*/) {
        is_stored = true;
        return false;
      });
    });
    if (!is_stored) throw;
    return lower_case(game);
  }
}

PlayerHandle Referee::resolve(std::string_view spec, const Rules& rules, const OptionMap& options,
                              const Principal& principal) {
  if (resolver_.unsafe_action(spec)) principal.require(Permission::RunAnyPlayer);
  // An option may size a table or start threads, and only the plugin knows which.
  const bool tuned_by_visitor =
      !principal.is_operator() && principal.caller() && is_tuned(spec, rules);
  try {
    return (tuned_by_visitor ? small_resolver_ : resolver_).resolve(spec, rules, options);
  } catch (const Error& error) {
    if (tuned_by_visitor && error.kind() != Error::Failed &&
        std::string_view(error.what()).find(" of memory") != std::string_view::npos) {
      throw Error(Error::OverLimit, fmt::format("player {} needs more than the {} MB that a "
                                                "visitor's options may take (--max-visitor-memory)",
                                                quote(spec), visitor_memory_mb_));
    }
    throw redacted_player_error(error, principal);
  }
}

}  // namespace arbiter
