#pragma once

#include <filesystem>

#include <arbiter/rules.hpp>

namespace arbiter {

// Writes NAME/NAME.cpp, a small working plugin for the game, where `folder` ends in NAME. Returns
// that file, and never writes over one.
std::filesystem::path write_new_plugin(const std::filesystem::path& folder, const Rules& rules);

}  // namespace arbiter
