#include "formats/format.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "files/gzip.hpp"
#include "formats/codecs.hpp"
#include "game/replay.hpp"
#include "notation/moves.hpp"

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

auto writer_of(Format format) {
  const FormatEntry& entry = entry_of(format);
  if (entry.write != nullptr) return entry.write;
  throw Error(Error::Invalid, fmt::format(".{} files are only read; use .jsonl, .txt, .pgn or .ggf",
                                          entry.extension));
}

// Those files name no rules, so a game that is read from one is the standard, shipped one.
std::optional<std::string> why_not_othello(const RulesRegistry& registry,
                                           const v1::GameRecord& record) {
  const Rules& othello = othello_rules(registry);
  if (record.game() != othello.name || !record.rules_file().empty()) {
    return fmt::format(
        "holds only {}; use .jsonl for {}", othello.title,
        printable(record.rules_file().empty() ? record.game() : record.rules_file()));
  }
  if (variant_of(othello, options_of(record)).empty()) return std::nullopt;
  return fmt::format("holds only standard {}; use .jsonl for a variant", othello.title);
}

void require_held(const RulesRegistry& registry, Format format, const v1::GameRecord& record) {
  if (format == Format::JsonLines) return;
  if (const auto reason = why_not_othello(registry, record)) {
    throw Error(Error::Invalid, fmt::format("a .{} file {}", entry_of(format).extension, *reason));
  }
}

}  // namespace

Format format_named(std::string_view extension) {
  if (const auto format = find_format(extension)) return *format;
  throw Error(Error::Invalid,
              "a file of games ends in .jsonl, or for Othello in .txt, .pgn or .ggf; one that is "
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

const Rules& othello_rules(const RulesRegistry& registry) {
  const auto found = std::ranges::find_if(registry.shipped(), notation::is_othello);
  if (found != registry.shipped().end()) return *found;
  throw Error(Error::Invalid, "no game here has Othello's files; use .jsonl");
}

bool can_hold(const RulesRegistry& registry, Format format, const v1::GameRecord& record) {
  return format == Format::JsonLines || !why_not_othello(registry, record);
}

void require_writable(const RulesRegistry& registry, Format format, const Rules* rules,
                      const OptionMap& options) {
  writer_of(format);
  if (rules != nullptr) require_held(registry, format, blank_record(*rules, options));
}

std::string to_text(const RulesRegistry& registry, const v1::GameRecord& record, Format format) {
  const auto write = writer_of(format);
  require_held(registry, format, record);
  return write(record);
}

}  // namespace arbiter::formats
