#include "scheduler/shard_folder.hpp"

#include <fstream>
#include <set>
#include <unordered_set>

#include <fcntl.h>
#include <fmt/format.h>
#include <google/protobuf/io/zero_copy_stream_impl.h>
#include <google/protobuf/util/delimited_message_util.h>
#include <google/protobuf/util/json_util.h>

#include <arbiter/text.hpp>

#include "crypto/digest.hpp"
#include "files/files.hpp"
#include "game/player_spec.hpp"
#include "log/log.hpp"
#include "messages/json_text.hpp"
#include "scheduler/stored_games.hpp"
#include "time/clock.hpp"
#include "tournament/scheduled_game.hpp"

namespace arbiter::tournament {
namespace {

namespace fs = std::filesystem;
namespace util = google::protobuf::util;

constexpr int plan_version = 2;
constexpr std::size_t max_plan_bytes = 16 << 20;

template <typename Change>
void change_paths(v1::TournamentPlan& plan, Change change) {
  for (v1::Entry& entry : *plan.mutable_spec()->mutable_entries()) {
    if (!entry.problem().empty()) continue;
    PlayerSpec spec = PlayerSpec::parse(entry.player());
    if (spec.is_path()) spec.name = change(fs::path(spec.name));
    entry.set_player(to_string(spec));
  }
}

}  // namespace

void read_journal(const RulesRegistry& registry, std::istream& input,
                  const std::function<void(v1::GameRecord&)>& visit) {
  google::protobuf::io::IstreamInputStream stream(&input);
  for (v1::GameRecord record; util::ParseDelimitedFromZeroCopyStream(&record, &stream, nullptr);
       record.Clear()) {
    // A crash can leave a run of zeros, which reads as empty records.
    if (!is_decided(record)) continue;
    if (const auto damage = find_damage(registry, record)) {
      log_info("a game in a journal is damaged, and does not count: {}", damage->what());
    } else {
      visit(record);
    }
  }
}

ShardFolder::ShardFolder(const fs::path& path) : path_(path) {
  if (!path.is_absolute()) throw Error(Error::Invalid, "the folder must be an absolute path");
}

fs::path ShardFolder::rules_copy(const v1::MatchSettings& settings) const {
  return path_ / "rules" / settings.rules_hash().substr(0, 16) /
         fs::path(settings.game()).filename();
}

bool ShardFolder::has_plan() const { return fs::exists(path_ / "plan.json"); }

v1::TournamentPlan ShardFolder::read_plan() const {
  const std::string file = printable((path_ / "plan.json").native());
  if (!has_plan()) {
    throw Error(Error::NotFound, "there is no " + file + "; `arbiter tournament plan` writes it");
  }
  v1::TournamentPlan plan;
  const auto status =
      util::JsonStringToMessage(read_text_file(path_ / "plan.json", max_plan_bytes), &plan);
  if (plan.version() > plan_version) throw Error(Error::BadData, file + " is from a newer Arbiter");
  if (!status.ok() || plan.version() != plan_version || plan.shards() < 1 ||
      !plan.spec().settings().has_seed()) {
    throw Error(
        Error::BadData,
        file + " is damaged, or from an older Arbiter; `arbiter tournament plan` writes it again");
  }
  change_paths(plan, [&](const fs::path& library) { return path_ / library; });
  return plan;
}

void ShardFolder::write_plan(v1::TournamentPlan plan) const {
  plan.set_version(plan_version);
  change_paths(plan, [&](const fs::path& library) { return library.lexically_relative(path_); });
  fs::create_directories(journals());
  replace_file(path_ / "plan.json", json_file_text(plan));
}

void ShardFolder::read_games(const RulesRegistry& registry,
                             const std::function<void(v1::GameRecord&)>& visit) const {
  if (!fs::exists(journals())) return;
  std::unordered_set<std::string> keys;
  const auto visit_if_new = [&](v1::GameRecord& record) {
    if (keys.insert(record.event_key()).second) visit(record);
  };
  for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(journals()), {})) {
    if (file.extension() != ".journal") continue;
    std::ifstream input(file, std::ios::binary);
    if (input) read_journal(registry, input, visit_if_new);
    if (!input.is_open() || input.bad()) {
      throw system_failure("cannot read " + quote(file.native()));
    }
  }
}

Journal::Journal(const ShardFolder& folder, const std::string& writer)
    : path_(folder.journals() / fmt::format("{}-{}-{}.journal", calendar_ms(), writer,
                                            unguessable_token().substr(0, 8))) {}

void Journal::append(const v1::GameRecord& record) {
  if (!file_) {
    fs::create_directories(path_.parent_path());
    file_ = Descriptor(::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!file_) throw failure();
  }
  google::protobuf::io::FileOutputStream output(file_.get());
  if (!util::SerializeDelimitedToZeroCopyStream(record, &output) || !output.Flush())
    throw failure();
}

void Journal::sync() {
  if (file_ && ::fsync(file_.get()) != 0) throw failure();
}

Error Journal::failure() const { return system_failure("cannot write " + quote(path_.native())); }

}  // namespace arbiter::tournament
