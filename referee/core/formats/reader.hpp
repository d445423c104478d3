// Reading games from a file, one at a time, keeping none in memory.
#pragma once

#include <filesystem>
#include <functional>
#include <istream>

#include <arbiter/error.hpp>

#include "formats/format.hpp"
#include "games/registry.hpp"

namespace arbiter::formats {

// Gets a record that has passed `verify`. One that stops early with no result is suspended.
using OnGame = std::function<void(v1::GameRecord)>;

// Gets the Error::BadData of one game, which names the file, the game and the move.
using OnBadGame = std::function<void(const Error&)>;

// The extension picks the format, and the file may be packed with gzip. Reading goes on after a bad
// game, unless there is no `on_bad_game`: then its error is thrown. A file that cannot be read, or
// holds no game, throws.
void read_games(const RulesRegistry& registry, const std::filesystem::path& path,
                const OnGame& on_game, const OnBadGame& on_bad_game = {});

// The same from a stream, where a WTHOR file's players and events are known only by number.
void read_games(const RulesRegistry& registry, std::istream& input, Format format,
                const OnGame& on_game, const OnBadGame& on_bad_game = {});

// Whether a .csv file has a row near its top that names a column of moves.
bool has_table_header(const std::filesystem::path& path);

}  // namespace arbiter::formats
