#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>

namespace arbiter::champion {

// Each throws an `Error` that names the file.

std::size_t size_of_file(const std::filesystem::path& file, std::size_t limit);

// Fills `bytes` from a file of exactly that size.
void read_exactly(const std::filesystem::path& file, std::span<std::byte> bytes);

// Afterwards the file holds all of `bytes` or, whatever went wrong, what it held before.
void write_whole(const std::filesystem::path& file, std::span<const std::byte> bytes);

}  // namespace arbiter::champion
