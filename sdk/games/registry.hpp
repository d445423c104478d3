#pragma once

#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include <arbiter/rules.hpp>

namespace arbiter {

// The games that a referee can play. It must outlive whatever is given it or one of its Rules.
class RulesRegistry {
 public:
  // There must be at least one game. The first is the default.
  explicit RulesRegistry(std::vector<Rules> games) : games_(std::move(games)) {}

  [[nodiscard]] const std::vector<Rules>& all() const { return games_; }

  // The default game for an empty name. Throws Error::Invalid for an unknown one.
  [[nodiscard]] const Rules& find(std::string_view name) const;

 private:
  std::vector<Rules> games_;
};

// `given` with the defaults added, but for those of variants, which are taken out. Throws
// Error::Invalid for an unknown key or a bad value.
OptionMap complete_options(const Rules& rules, const OptionMap& given);

// The options that make a variant of the game, as in "size=6, goal=fewest". Empty if none does.
std::string variant_of(const Rules& rules, const OptionMap& options);

std::unique_ptr<State> start_game(const Rules& rules, const OptionMap& given = {});

}  // namespace arbiter
