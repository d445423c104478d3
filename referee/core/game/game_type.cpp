#include "game/game_type.hpp"

#include "games/registry.hpp"

namespace arbiter {

v1::GameType game_type(const Rules& rules) {
  v1::GameType type;
  type.set_name(rules.name);
  type.set_rules_hash(library_hash(rules));
  type.set_rules_version(rules.version);
  type.set_title(rules.title);
  type.set_how_to_play(rules.how_to_play);
  type.mutable_seats()->Add(rules.seats.begin(), rules.seats.end());
  for (const GameOption& offered : rules.options) {
    v1::GameOption& option = *type.add_options();
    option.set_key(offered.key);
    option.set_default_value(offered.fallback);
    option.set_help(offered.help);
    option.set_variant(offered.variant);
  }
  for (const auto& [name, seat, options] : rules.roles) {
    v1::Role& role = *type.add_roles();
    role.set_name(name);
    role.set_seat(seat.index);
    role.mutable_options()->insert(options.begin(), options.end());
  }
  type.mutable_people_options()->insert(rules.people_options.begin(), rules.people_options.end());
  type.set_has_chance(rules.has_chance);
  type.set_has_secrets(rules.has_secrets);
  type.set_levels(static_cast<int>(rules.levels.size()));
  type.set_has_analysis(!rules.analyst.empty());
  type.set_unit(rules.unit);
  return type;
}

}  // namespace arbiter
