#pragma once

#include <filesystem>
#include <string_view>

#include <arbiter/rules.hpp>

namespace arbiter {

// Writes NAME/NAME.cpp, .py or .java, a small working player of the game, where `folder` ends in
// NAME. Returns that file, and never writes over one.
std::filesystem::path write_new_plugin(const std::filesystem::path& folder, const Rules& rules,
                                       std::string_view language, const OptionMap& options = {});

// Writes NAME/NAME.cpp, the rules of a small game named NAME, in the same way.
std::filesystem::path write_new_rules(const std::filesystem::path& folder);

}  // namespace arbiter
