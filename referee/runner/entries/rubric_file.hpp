// The TOML form of a rubric, which docs/grading.md describes.
#pragma once

#include <filesystem>
#include <string_view>

#include <arbiter/v1/grade.pb.h>

namespace arbiter::tournament {

inline constexpr std::size_t max_rubric_bytes = 1 << 16;

// Each baseline is a player as the user gave it, with its path made absolute. Throws
// Error::BadData, naming `file` and the line.
v1::Rubric parse_rubric(std::string_view text, const std::filesystem::path& file);

v1::Rubric read_rubric(const std::filesystem::path& file);

}  // namespace arbiter::tournament
