// A saved game is text: a line with the format's version, the record as JSON, and a line with a
// checksum of the lines above it. Blank lines and the space around a line do not count.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <arbiter/v1/record.pb.h>

namespace arbiter::play {

std::string encode_save(const v1::GameRecord& record);

// Throws Error::BadData, saying whether the text is something else, cut short, edited or newer.
v1::GameRecord decode_save(std::string_view text);

// A save that is already at `path` goes to PATH.previous. Any other file is left alone, and
// refused.
void write_save(const std::filesystem::path& path, const v1::GameRecord& record);

v1::GameRecord read_save(const std::filesystem::path& path);

}  // namespace arbiter::play
