#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <arbiter/v1/plugin_service.pb.h>

#include "agents/player.hpp"
#include "agents/program.hpp"
#include "game/player_spec.hpp"
#include "sandbox/player_limits.hpp"

namespace arbiter {

class PluginCache;

// Makes a player of a kind that is not a plugin, such as gtp. Throws as PlayerResolver::resolve
// does.
using PlayerKind = std::function<PlayerHandle(const PlayerSpec& spec, const Rules& rules,
                                              const OptionMap& options)>;

// What a path stands for once it is built: a plugin with its options, or a program.
using BuiltPlayer = std::variant<PlayerSpec, Program>;

struct ResolverSettings {
  std::vector<std::filesystem::path> plugin_folders;  // searched after the plugins that we ship
  bool trusted = false;                               // run plugins unconfined
  std::map<std::string, PlayerKind> extra_kinds;
  PlayerLimits limits{};
  std::function<void(int pid)> before_loading{};  // is told of each new host
  // Is given each absolute path that is not a plugin's. Without it, every path is a plugin's.
  std::function<BuiltPlayer(PlayerSpec)> build{};
};

// Finds players by what users call them. Any thread may use it.
class PlayerResolver {
 public:
  explicit PlayerResolver(ResolverSettings settings);
  PlayerResolver(const PlayerResolver&) = delete;
  PlayerResolver& operator=(const PlayerResolver&) = delete;
  ~PlayerResolver();

  // Throws one clear Error unless the player exists, loads, plays the game and accepts its
  // options. `options` are the game's, defaults included. Cheap for a player seen before.
  PlayerHandle resolve(std::string_view spec, const Rules& rules, const OptionMap& options);

  // `resolve` opens any path and runs any command that a spec names, so ask this first about a
  // stranger's spec. It says what the spec would do, such as "running an engine", and is empty for
  // the name of a plugin in the plugin folders.
  [[nodiscard]] std::optional<std::string> unsafe_action(std::string_view spec) const;

  // The games of the plugin or program that `spec` names. Empty if it names none that loads, but
  // throws for a path that is not there or does not build.
  std::vector<std::string> games_of(std::string_view spec);

  // What its players are held to, as the flags that say so.
  [[nodiscard]] std::string limits_text() const;

  // The plugins that are in the folders now, by name.
  std::vector<v1::Plugin> list();

 private:
  [[nodiscard]] BuiltPlayer built(PlayerSpec spec, const std::string& subject) const;
  [[nodiscard]] HostSettings host_settings() const;

  ResolverSettings settings_;
  std::vector<std::filesystem::path> folders_;
  std::unique_ptr<PluginCache> plugins_;
};

// `games` are those that a player says it plays. "GAME+" is that game with its variants.
template <typename Names>
bool plays(const Names& games, std::string_view game) {
  return std::ranges::any_of(games, [&](const auto& name) {
    return name == game || name == "*" || name == std::string(game) + '+';
  });
}

// The same, but a player that says "-secrets" plays no game that has any.
template <typename Names>
bool plays(const Names& games, const Rules& rules) {
  return plays(games, rules.name) &&
         !(rules.has_secrets && std::ranges::count(games, "-secrets") > 0);
}

// Throws Error::Invalid about `subject` unless `games` has the game, with its variants if the
// options make one.
void require_plays(const std::vector<std::string>& games, const SeatAssignment& assignment,
                   const std::string& subject);

}  // namespace arbiter
