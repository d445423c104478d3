#include "cli/game_files.hpp"

#include <cstdio>
#include <filesystem>

#include <fmt/format.h>

#include <arbiter/v1/record_service.pb.h>

#include "cli/interrupt.hpp"
#include "cli/output.hpp"
#include "formats/reader.hpp"
#include "formats/writer.hpp"
#include "game/replay.hpp"
#include "reports/wording.hpp"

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
      const bool finished = game.result().ending() == v1::ENDING_FINISHED ||
                            replay(game)->mover().kind == Mover::Nobody;
      if (!finished) ++unfinished;
    };
    try {
      formats::read_games(file, count, [&](const Error& error) {
        if (++bad_games <= max_shown) fmt::print(stderr, "{}\n", error.what());
      });
    } catch (const Error& error) {
      if (error.kind() == Error::Invalid) throw;
      ++bad_files;
      fmt::print(stderr, "{}\n", error.what());
    }
  }
};

// Sends games in batches, since one request has a limit, and knows how far it got.
class Importer {
 public:
  explicit Importer(const Connection& connection) : connection_(connection) {}

  void add_file(const std::string& file) {
    std::int64_t number = 0;
    formats::read_games(file, [&](v1::GameRecord game) {
      const std::size_t size = game.ByteSizeLong();
      if (batch_bytes_ + size > largest_batch) send();
      batch_bytes_ += size;
      *batch_.add_records() = std::move(game);
      last_added_ = fmt::format("game {} of {}", ++number, printable(file));
    });
  }

  void send() {
    if (batch_.records().empty()) return;
    stop_if_interrupted();
    const auto ids = connection_.call<v1::ImportRecordsResponse>(batch_).game_ids();
    if (stored == 0) first_id = ids.at(0);
    last_id = ids.at(ids.size() - 1);
    stored += ids.size();
    last_stored_ = last_added_;
    batch_.Clear();
    batch_bytes_ = 0;
  }

  [[nodiscard]] std::string ids_text() const {
    return stored == 1 ? fmt::format("id {}", first_id)
                       : fmt::format("ids {} to {}", first_id, last_id);
  }

  [[nodiscard]] Error explain(const Error& failure) const {
    std::string progress = stored == 0
                               ? "nothing was stored"
                               : fmt::format("stored were {} ({}), up to and including {}",
                                             counted(stored, "game"), ids_text(), last_stored_);
    if (failure.kind() == Error::Unavailable && stored > 0) {
      progress +=
          fmt::format(", and perhaps the next {}, which got no answer", batch_.records_size());
    }
    return {Error::Failed, fmt::format("{}; {}", failure.what(), progress)};
  }

  std::int64_t stored = 0;
  std::int64_t first_id = 0;
  std::int64_t last_id = 0;

 private:
  static constexpr std::size_t largest_batch = 512 << 10;

  const Connection& connection_;
  v1::ImportRecordsRequest batch_;
  std::size_t batch_bytes_ = 0;
  std::string last_added_;
  std::string last_stored_;
};

using OnRecord = std::function<void(const v1::GameRecord&)>;

void fetch_games(const Connection& connection, const std::vector<std::int64_t>& ids,
                 const OnRecord& on_record) {
  for (const std::int64_t id : ids) {
    v1::GetRecordRequest request;
    request.set_game_id(id);
    on_record(connection.call<v1::GetRecordResponse>(request).record());
  }
}

void fetch_games(const Connection& connection, const GameChoice& choice,
                 const OnRecord& on_record) {
  connection.list<v1::ListRecordsResponse>(choice.request<v1::ListRecordsRequest>(),
                                           [&](const v1::ListRecordsResponse& page) {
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
    fmt::print("{{\"games\":{},\"valid\":{},\"unfinished\":{}}}\n", games, found.valid,
               found.unfinished);
  } else {
    fmt::print("{}: {} valid, {} of them unfinished\n", counted(games, "game"), found.valid,
               found.unfinished);
  }
  if (!found.passed()) throw Error(Error::BadData, found.faults());
}

void import_files(const std::vector<std::string>& files, const RefereeFlags& referee, bool json) {
  for (const std::string& file : files) {
    if (std::error_code absent; std::filesystem::is_fifo(file, absent)) {
      throw Error(Error::BadData, printable(file) + " is a pipe, and import reads a file twice");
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
    fmt::print("{{\"games\":{},\"unfinished\":{},\"first_id\":{},\"last_id\":{}}}\n",
               importer.stored, found.unfinished, importer.first_id, importer.last_id);
  } else {
    fmt::print("Stored {} ({}), {} of them unfinished\n", counted(importer.stored, "game"),
               importer.ids_text(), found.unfinished);
  }
}

void export_games(const std::vector<std::int64_t>& ids, const GameChoice& choice,
                  const std::string& out, const RefereeFlags& referee) {
  interrupt_token();
  formats::Writer writer(out, choice.game.empty() ? "" : find_game(choice.game).name);
  const RefereeLink link(referee);
  std::int64_t written = 0;
  std::int64_t left_out = 0;
  const auto write = [&](const v1::GameRecord& record) {
    stop_if_interrupted();
    if (ids.empty() && !formats::can_hold(formats::format_of(out), record.game())) {
      ++left_out;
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
