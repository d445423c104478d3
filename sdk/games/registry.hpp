#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <arbiter/rules.hpp>

namespace arbiter {

// What a library's rules throw when they fail, hang, crash or contradict themselves. It is no
// player's fault.
class RulesFailure : public Error {
 public:
  explicit RulesFailure(const std::string& message) : Error(Error::Failed, message) {}
};

// The games that a referee can play. It must outlive whatever is given it or one of its Rules. This
// class has a fixed list, and RulesLibraries loads them. Any thread may use either.
class RulesRegistry {
 public:
  // There must be at least one game. The first is the default.
  explicit RulesRegistry(std::vector<Rules> games) : games_(std::move(games)) {}
  RulesRegistry(const RulesRegistry&) = delete;
  RulesRegistry& operator=(const RulesRegistry&) = delete;
  virtual ~RulesRegistry() = default;

  // The games that come with Arbiter. A record knows one by its name and version.
  [[nodiscard]] const std::vector<Rules>& shipped() const { return games_; }

  // The games that anyone may ask for by name: those, and the operator's libraries.
  [[nodiscard]] virtual const std::vector<Rules>& all() const { return games_; }

  // The default game for an empty name, and for NAME@HASH that library. Throws Error::Invalid for
  // an unknown one.
  [[nodiscard]] const Rules& find(std::string_view name) const;

  // The same, but `game` may be the path of a library, which is loaded as it is now. That runs its
  // code, so the path must come from the operator.
  [[nodiscard]] virtual const Rules& open(std::string_view game) const { return find(game); }

  // The operator's library with this hash. Throws Error::NotFound, saying what became of it.
  [[nodiscard]] virtual const Rules& library(const std::string& hash) const;

  // The same if it is loaded already, and otherwise null. It never waits.
  [[nodiscard]] virtual const Rules* loaded(const std::string& /*hash*/) const { return nullptr; }

 private:
  std::vector<Rules> games_;
};

// Whether a game is named by the path of a library.
inline bool is_rules_path(std::string_view game) {
  return game.find('/') != std::string_view::npos || game.ends_with(".so");
}

// The hash that tells an operator's library from others of its name. Empty for a shipped game.
inline std::string library_hash(const Rules& rules) {
  return rules.source.path.empty() ? "" : rules.source.hash;
}

// `given` with the defaults added, but for those of variants, which are taken out. Throws
// Error::Invalid for an unknown key or a bad value.
OptionMap complete_options(const Rules& rules, const OptionMap& given);

// The options that make a variant of the game, as in "size=6, goal=fewest". Empty if none does.
std::string variant_of(const Rules& rules, const OptionMap& options);

std::unique_ptr<State> start_game(const Rules& rules, const OptionMap& given = {});

}  // namespace arbiter
