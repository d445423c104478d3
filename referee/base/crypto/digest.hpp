// One-way hashes and unguessable values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include <arbiter/random.hpp>

namespace arbiter {

// SHA-256, as 64 hexadecimal digits.
std::string digest(std::string_view bytes);

// The same of a file, which is never held whole. Throws Error::OverLimit past `limit` bytes.
std::string digest_of_file(const std::filesystem::path& path, std::size_t limit);

// A key or a seed for one `purpose`, from which neither `seed` nor any other can be worked out.
Random::Key derive_key(std::uint64_t seed, std::string_view purpose);
std::uint64_t derive_seed(std::uint64_t seed, std::string_view purpose);

std::uint64_t unguessable_seed();

// 128 random bits, as 32 hexadecimal digits.
std::string unguessable_token();

// Takes the same time wherever the two differ. An empty token matches nothing.
bool tokens_match(std::string_view shown, std::string_view expected);

}  // namespace arbiter
