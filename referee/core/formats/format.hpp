// The file formats of games.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include <arbiter/v1/record.pb.h>

#include "games/registry.hpp"

namespace arbiter::formats {

// JSON Lines holds the whole record of any game, and the others standard Othello. The last two are
// only read.
enum class Format { JsonLines, Transcript, Pgn, Ggf, Wthor, Csv };

// "jsonl", "txt", "pgn", "ggf", "wtb" or "csv", in any case. Throws Error::Invalid for another.
Format format_named(std::string_view extension);

// The format in which a file would be read: by its extension, or by the one before ".gz".
std::optional<Format> readable_format(const std::filesystem::path& path);

// By the file's extension. Throws Error::Invalid, naming the file.
Format format_of(const std::filesystem::path& path);

// The shipped game whose games the Othello formats hold. Throws Error::Invalid if there is none.
const Rules& othello_rules(const RulesRegistry& registry);

bool can_hold(const RulesRegistry& registry, Format format, const v1::GameRecord& record);

// Throws Error::Invalid unless games of this kind can be written in the format. With no `rules`,
// only the format is checked.
void require_writable(const RulesRegistry& registry, Format format, const Rules* rules = nullptr,
                      const OptionMap& options = {});

// One game, ending in a line break, so that texts in a row make a file. In all but JSON Lines, a
// game that White opened is mirrored into a standard one. Throws as require_writable does.
std::string to_text(const RulesRegistry& registry, const v1::GameRecord& record, Format format);

}  // namespace arbiter::formats
