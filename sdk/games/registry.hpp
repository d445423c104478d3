#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include <arbiter/rules.hpp>

namespace arbiter {

// Every game. The first is the default.
const std::vector<Rules>& all_games();

// The default game for an empty name. Throws Error::Invalid for an unknown one.
const Rules& find_game(std::string_view name);

// `given` with the defaults added. Throws Error::Invalid for an unknown key or a bad value.
OptionMap complete_options(const Rules& rules, const OptionMap& given);

std::unique_ptr<State> start_game(const Rules& rules, const OptionMap& given = {});

}  // namespace arbiter
