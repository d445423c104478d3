#include "cli/game_files.hpp"

#include <cstdio>
#include <filesystem>

#include <boost/json/value.hpp>
#include <fmt/format.h>

#include <arbiter/v1/record_service.pb.h>

#include "cli/interrupt.hpp"
#include "cli/known_rules.hpp"
#include "cli/output.hpp"
#include "cli/stored_record.hpp"
#include "crypto/digest.hpp"
#include "errors/catch_error.hpp"
#include "formats/reader.hpp"
#include "formats/writer.hpp"
#include "game/replay.hpp"
#include "reports/wording.hpp"
#include "rescue/check.hpp"

namespace arbiter::cli {
namespace {

using reports::counted;

void stop_if_interrupted() {
  if (interrupt_token().stop_requested()) throw Error(Error::Cancelled, "interrupted");
}

struct Verification {
  static constexpr int max_shown = 100;

  std::int64_t valid = 0;
  std::int64_t unfinished = 0;
  std::int64_t bad_games = 0;
  std::int64_t bad_files = 0;

  explicit Verification(const std::vector<std::string>& files) {
    for (const std::string& file : files) read(file);
  }

  [[nodiscard]] bool passed() const { return bad_games + bad_files == 0; }

  [[nodiscard]] std::string faults() const {
    std::vector<std::string> parts;
    if (bad_games > 0) parts.push_back(counted(bad_games, "game") + " not valid");
    if (bad_games > max_shown) parts.back() += fmt::format(" (the first {} shown)", max_shown);
    if (bad_files > 0) parts.push_back(counted(bad_files, "file") + " not read");
    return join(parts, ", and ");
  }

 private:
  void read(const std::string& file) {
    const auto count = [&](const v1::GameRecord& game) {
      ++valid;
      const bool finished =
          game.result().ending() == v1::ENDING_FINISHED ||
          replay(rules_of(known_rules(), game), game)->mover().kind == Mover::Nobody;
      if (!finished) ++unfinished;
    };
    try {
      formats::read_games(known_rules(), file, count, [&](const Error& error) {
        if (++bad_games <= max_shown) fmt::print(stderr, "{}\n", error.what());
      });
    } catch (const Error& error) {
      if (error.kind() == Error::Invalid) throw;
      ++bad_files;
      fmt::print(stderr, "{}\n", error.what());
    }
  }
};

// Sends games in batches, since one request has a limit. A game's key is its file's hash and its
// number there, so the referee stores it once however often the file is imported.
class Importer {
 public:
  explicit Importer(const Connection& connection) : connection_(connection) {}

  void add_file(const std::string& file) {
    const std::string hash = digest_of_file(file, SIZE_MAX);
    std::int64_t number = 0;
    formats::read_games(known_rules(), file, [&](v1::GameRecord game) {
      const std::string key = fmt::format("{}:{}", hash, ++number);
      const std::size_t size = game.ByteSizeLong() + key.size();
      if (batch_bytes_ + size > max_batch_bytes) send();
      batch_bytes_ += size;
      *batch_.add_records() = std::move(game);
      batch_.add_keys(key);
    });
  }

  void send() {
    if (batch_.records().empty()) return;
    stop_if_interrupted();
    const auto response = connection_.call<v1::ImportRecordsResponse>(batch_);
    const auto& ids = response.game_ids();
    if (games == 0) first_id = ids.at(0);
    last_id = ids.at(ids.size() - 1);
    games += ids.size();
    already_stored += response.already_stored();
    batch_.Clear();
    batch_bytes_ = 0;
  }

  [[nodiscard]] std::string ids_text() const {
    return games == 1 ? fmt::format("id {}", first_id)
                      : fmt::format("ids {} to {}", first_id, last_id);
  }

  [[nodiscard]] Error explain(const Error& failure) const {
    if (games == 0) return {Error::Failed, fmt::format("{}; nothing was stored", failure.what())};
    return {Error::Failed, fmt::format("{}; stored were {}, and the same command stores the rest",
                                       failure.what(), counted(games, "game"))};
  }

  std::int64_t games = 0;
  std::int64_t already_stored = 0;
  std::int64_t first_id = 0;
  std::int64_t last_id = 0;

 private:
  static constexpr std::size_t max_batch_bytes = 512 << 10;

  const Connection& connection_;
  v1::ImportRecordsRequest batch_;
  std::size_t batch_bytes_ = 0;
};

using OnRecord = std::function<void(const v1::GameRecord&)>;

void fetch_games(const Connection& connection, const std::vector<std::int64_t>& ids,
                 const OnRecord& on_record) {
  for (const std::int64_t id : ids) on_record(stored_record(connection, id));
}

void fetch_games(const Connection& connection, const GameChoice& choice,
                 const OnRecord& on_record) {
  connection.list<v1::ListRecordsResponse>(
      choice.request<v1::ListRecordsRequest>(), [&](const v1::ListRecordsResponse& page) {
        for (const std::int64_t id : page.damaged_game_ids()) {
          warn(fmt::format("game {} is damaged, and is left out", id));
        }
        for (const v1::GameRecord& record : page.records()) {
          on_record(record);
        }
        return true;
      });
}

}  // namespace

void verify_files(const std::vector<std::string>& files, bool json) {
  const Verification found(files);
  const std::int64_t games = found.valid + found.bad_games;
  if (json) {
    print_json({{"games", games}, {"valid", found.valid}, {"unfinished", found.unfinished}});
  } else {
    fmt::print("{}: {} valid, {} of them unfinished\n", counted(games, "game"), found.valid,
               found.unfinished);
  }
  if (!found.passed()) throw Error(Error::BadData, found.faults());
}

void import_files(const std::vector<std::string>& files, const RefereeFlags& referee, bool json) {
  for (const std::string& file : files) {
    if (std::error_code absent; std::filesystem::is_fifo(file, absent)) {
      throw Error(Error::BadData,
                  printable(file) + " is a pipe, and import reads a file more than once");
    }
  }
  const Verification found(files);
  if (!found.passed()) throw Error(Error::BadData, found.faults() + "; nothing was stored");

  interrupt_token();
  const RefereeLink link(referee);
  Importer importer(link.connection());
  try {
    for (const std::string& file : files) importer.add_file(file);
    importer.send();
  } catch (const Error& error) {
    throw importer.explain(error);
  }
  if (json) {
    print_json({{"games", importer.games},
                {"unfinished", found.unfinished},
                {"already_stored", importer.already_stored},
                {"first_id", importer.first_id},
                {"last_id", importer.last_id}});
  } else {
    fmt::print("Stored {} ({}), {} of them unfinished\n", counted(importer.games, "game"),
               importer.ids_text(), found.unfinished);
    if (importer.already_stored > 0) {
      fmt::print("{} of them had been imported before, and kept their ids\n",
                 importer.already_stored);
    }
  }
}

void export_games(const std::vector<std::int64_t>& ids, const GameChoice& choice,
                  const std::string& out, const RefereeFlags& referee) {
  interrupt_token();
  const Rules* chosen = nullptr;  // stays null for a game whose library is gone
  if (!choice.game.empty()) catch_error([&] { chosen = &known_rules().open(choice.game); });
  formats::Writer writer(known_rules(), out, chosen);
  const RefereeLink link(referee);
  std::int64_t written = 0;
  std::int64_t left_out = 0;
  const auto write = [&](const v1::GameRecord& record) {
    stop_if_interrupted();
    if (ids.empty() && !formats::can_hold(known_rules(), formats::format_of(out), record)) {
      ++left_out;
    } else if (const auto damage = replay_damage(known_rules(), record)) {
      if (!ids.empty()) throw damage->at(fmt::format("game {} is damaged", record.id()));
      warn(fmt::format("game {} is damaged, and is left out: {}", record.id(), damage->what()));
    } else {
      writer.write(record);
      ++written;
    }
  };
  if (ids.empty()) fetch_games(link.connection(), choice, write);
  fetch_games(link.connection(), ids, write);

  if (left_out > 0) {
    warn(fmt::format("left out {} that only .jsonl can hold", counted(left_out, "game")));
  }
  if (written == 0) throw Error(Error::NotFound, "there is no game to export; nothing was written");
  writer.commit();
  fmt::print("Wrote {} to {}\n", counted(written, "game"), printable(out));
}

}  // namespace arbiter::cli
