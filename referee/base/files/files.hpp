#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace arbiter {

// The build folder or the installation: the folder that holds the running program's bin/.
const std::filesystem::path& installation();

using OnBlock = std::function<void(std::string_view)>;

// Both throw Error::OverLimit past `limit` bytes, without reading on.
void read_blocks(const std::filesystem::path& path, std::size_t limit, const OnBlock& on_block);
std::string read_file(const std::filesystem::path& path, std::size_t limit);

// The same for text as people save it. The result is UTF-8 with LF endings and no byte-order mark,
// from UTF-8, UTF-16 or Windows-1252 with any line endings.
std::string read_text_file(const std::filesystem::path& path, std::size_t limit);

// Afterwards the file holds all of `content` or, whatever went wrong, what it held before.
void replace_file(const std::filesystem::path& path, std::string_view content);

}  // namespace arbiter
