#pragma once

#include <filesystem>
#include <string_view>

#include <arbiter/rules.hpp>

namespace arbiter {

// Writes NAME/NAME.cpp, .py or .java, a small working player of the game, where `folder` ends in
// NAME. Returns that file, and never writes over one.
std::filesystem::path write_new_plugin(const std::filesystem::path& folder, const Rules& rules,
                                       std::string_view language, const OptionMap& options = {});

}  // namespace arbiter
