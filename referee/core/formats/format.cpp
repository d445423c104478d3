#include "formats/format.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "files/gzip.hpp"
#include "formats/codecs.hpp"
#include "game/replay.hpp"

namespace arbiter::formats {
namespace {

struct FormatEntry {
  Format format;
  std::string_view extension;
  std::string (*write)(const v1::GameRecord&);
};

// In the order of Format.
constexpr std::array formats{
    FormatEntry{Format::JsonLines, "jsonl", write_json_line},
    FormatEntry{Format::Transcript, "txt", write_transcript},
    FormatEntry{Format::Pgn, "pgn", write_pgn},
    FormatEntry{Format::Ggf, "ggf", write_ggf},
    FormatEntry{Format::Wthor, "wtb", nullptr},
    FormatEntry{Format::Csv, "csv", nullptr},
};

const FormatEntry& entry_of(Format format) { return formats.at(static_cast<std::size_t>(format)); }

std::optional<Format> find_format(std::string_view extension) {
  if (extension.starts_with('.')) extension.remove_prefix(1);
  for (const FormatEntry& entry : formats) {
    if (entry.extension == lower_case(extension)) return entry.format;
  }
  return std::nullopt;
}

}  // namespace

Format format_named(std::string_view extension) {
  if (const auto format = find_format(extension)) return *format;
  throw Error(Error::Invalid,
              "a file of games ends in .jsonl, or for Reversi in .txt, .pgn or .ggf; one that is "
              "only read may also end in .csv or .wtb, or in any of these and .gz");
}

std::optional<Format> readable_format(const std::filesystem::path& path) {
  return find_format((is_gzip_name(path) ? path.stem() : path).extension().string());
}

Format format_of(const std::filesystem::path& path) {
  try {
    return format_named(path.extension().string());
  } catch (const Error& error) {
    throw error.at(printable(path.string()));
  }
}

bool can_hold(Format format, std::string_view game, const OptionMap& options) {
  const bool is_standard = std::ranges::all_of(options, [](const auto& option) {
    return option.first == "first" || option.first == "position";
  });
  return format == Format::JsonLines || (lower_case(game) == "reversi" && is_standard);
}

void require_writable(Format format, std::string_view game, const OptionMap& options) {
  const FormatEntry& entry = entry_of(format);
  if (entry.write == nullptr) {
    throw Error(
        Error::Invalid,
        fmt::format(".{} files are only read; use .jsonl, .txt, .pgn or .ggf", entry.extension));
  }
  if (game.empty() || can_hold(format, game, options)) return;
  if (can_hold(format, game, {})) {
    throw Error(Error::Invalid,
                fmt::format("a .{} file holds only standard Reversi; use .jsonl for a variant",
                            entry.extension));
  }
  throw Error(Error::Invalid, fmt::format("a .{} file holds only Reversi; use .jsonl for {}",
                                          entry.extension, printable(game)));
}

std::string to_text(const v1::GameRecord& record, Format format) {
  require_writable(format, record.game(), options_of(record));
  return entry_of(format).write(record);
}

}  // namespace arbiter::formats
