#include "formats/reader.hpp"

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "files/gzip.hpp"
#include "formats/codecs.hpp"
#include "game/replay.hpp"

namespace arbiter::formats {
namespace {

void find_games(std::istream& input, Format format, const std::filesystem::path& folder,
                const OnFound& on_found) {
  switch (format) {
    case Format::JsonLines:
      return read_json_lines(input, on_found);
    case Format::Transcript:
      return read_transcripts(input, on_found);
    case Format::Pgn:
      return read_pgn(input, on_found);
    case Format::Ggf:
      return read_ggf(input, on_found);
    case Format::Csv:
      return read_csv(input, on_found);
    case Format::Wthor:
      return read_wthor(input, folder, on_found);
  }
}

// Verifies the games that a reader finds, and says where each error is.
class Reading {
 public:
  Reading(const RulesRegistry& registry, std::string name, const OnGame& on_game,
          const OnBadGame& on_bad_game)
      : registry_(registry), name_(std::move(name)), on_game_(on_game), on_bad_game_(on_bad_game) {}

  void run(std::istream& input, Format format, const std::filesystem::path& folder) {
    try {
      find_games(input, format, folder, [&](std::int64_t line, const Parse& parse) {
        handing_over_ = true;
        hand_over(line, parse);
        handing_over_ = false;
      });
    } catch (const Error& error) {
      if (handing_over_) throw;
      throw error.at(name_);
    }
    if (games_ == 0) throw Error(Error::BadData, name_ + ": it holds no games");
  }

 private:
  void hand_over(std::int64_t line, const Parse& parse) {
    ++games_;
    v1::GameRecord record;
    try {
      auto parsed = parse();
      auto* sheet = std::get_if<Scoresheet>(&parsed);
      record = sheet != nullptr ? record_of(othello_rules(registry_), std::move(*sheet))
                                : std::get<v1::GameRecord>(std::move(parsed));
      verify(registry_, record);
    } catch (const Error& error) {
      const std::string start = line > 0 ? fmt::format(" (line {})", line) : "";
      const std::string message =
          fmt::format("{}: game {}{}: {}", name_, games_, start, error.what());
      if (!on_bad_game_) throw Error(Error::BadData, message);
      return on_bad_game_(Error(Error::BadData, message));
    }
    on_game_(std::move(record));
  }

  const RulesRegistry& registry_;
  std::string name_;
  const OnGame& on_game_;
  const OnBadGame& on_bad_game_;
  std::int64_t games_ = 0;
  // An error thrown meanwhile already names its place, or comes from the caller.
  bool handing_over_ = false;
};

}  // namespace

void read_games(const RulesRegistry& registry, const std::filesystem::path& path,
                const OnGame& on_game, const OnBadGame& on_bad_game) {
  UnpackedFile file(path);
  const auto format = readable_format(path);
  const auto folder = path.has_parent_path() ? path.parent_path() : ".";
  Reading(registry, printable(path.string()), on_game, on_bad_game)
      .run(file, format ? *format : format_of(path), folder);
}

void read_games(const RulesRegistry& registry, std::istream& input, Format format,
                const OnGame& on_game, const OnBadGame& on_bad_game) {
  Reading(registry, "input", on_game, on_bad_game).run(input, format, {});
}

}  // namespace arbiter::formats
