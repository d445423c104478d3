#include "arena/builds.hpp"

#include <fmt/format.h>

#include "arena/entrants.hpp"
#include "entries/entry_builder.hpp"
#include "entries/interface.hpp"
#include "entries/source_player.hpp"
#include "entries/upload.hpp"
#include "errors/catch_error.hpp"
#include "files/scratch_folder.hpp"
#include "game/player_spec.hpp"

namespace arbiter::arena {
namespace {

namespace fs = std::filesystem;

v1::MatchSettings leaderboard_settings(const Referee& referee, const ArenaRow& arena) {
  v1::MatchSettings settings = arena.spec().tournament().settings();
  // After a restart, its library may have to be loaded again from the path that the operator gave.
  if (!settings.rules_hash().empty()) referee.pin_rules(settings, Principal::the_operator());
  settings.set_seed(arena.stored.leaderboard_seed());
  settings.clear_sprt();
  settings.clear_reuse();
  return settings;
}

std::string folder_name(const VersionRow& version) {
  return fmt::format("{}-{}", version.entrant, version.number());
}

fs::path folder_of_versions(const RefereeSettings& settings, const ArenaRow& arena) {
  fs::path folder = private_build_cache(settings) / fmt::format("arena-{}", arena.id);
  fs::create_directories(folder);
  return folder;
}

}  // namespace

v1::Entry write_entry(const v1::ArenaSpec& spec, const v1::Upload& upload, const fs::path& folder) {
  v1::TournamentSpec alone;
  v1::Entry& entry = *alone.add_entries();
  entry.set_name("upload");
  entry.set_unseeded(true);
  // A file that is given as a path would be built without those beside it.
  const fs::path path = tournament::write_upload(upload, folder);
  if (upload.main().empty()) {
    entry.set_path(path);
  } else {
    entry.set_player(path);
  }
  tournament::set_interface(alone, spec.interface());
  return entry;
}

fs::path private_build_cache(const RefereeSettings& settings) {
  fs::path folder = tournament::build_cache_of(settings.database);
  fs::create_directories(folder);
  fs::permissions(folder, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove);
  return folder;
}

Builds::Builds(Referee& referee, const RefereeSettings& settings, ArenaRow arena)
    : referee_(referee),
      settings_(settings),
      arena_(std::move(arena)),
      conditions_(referee.registry(), leaderboard_settings(referee, arena_)) {}

std::vector<Builds::Built> Builds::baselines(const std::stop_token& stop) {
  v1::TournamentSpec spec = arena_.spec().tournament();
  const tournament::Players players =
      tournament::EntryBuilder{referee_.resolver(), conditions_, private_build_cache(settings_),
                               settings_.resolver.trusted, stop}
          .admit(spec, [](int /*ready*/) {});
  std::vector<Built> built;
  for (const v1::Entry& entry : spec.entries()) built.push_back({entry, players.at(entry.name())});
  return built;
}

Builds::Built Builds::build(const VersionRow& version, const std::stop_token& stop) {
  const std::string name = folder_name(version);
  std::unique_lock lock(mutex_);
  if (const auto kept = built_.find(name); kept != built_.end()) {
    if (fs::exists(PlayerSpec::parse(kept->second.entry.player()).name)) return kept->second;
    built_.erase(kept);
  }
  const auto under_way = building_.insert(name);
  lock.unlock();

  Built built;
  const auto failure = catch_error([&] {
    const auto upload =
        referee_.store().read([&](Database& database) { return find_upload(database, version); });
    if (!upload) throw Error(Error::Failed, "its files are no longer stored");
    const fs::path folder = folder_of_versions(settings_, arena_) / name;
    fs::create_directories(folder);
    const ScratchFolder scratch(folder);
    v1::TournamentSpec spec;
    *spec.add_entries() = write_entry(arena_.spec(), *upload, scratch.path() / "upload");
    // The referee's own resolver would keep every library that it has seen in memory.
    PlayerResolver resolver(settings_.resolver);
    std::string files;
    const auto note = [&](const tournament::SourceBuild& made) { files = made.describe_files(); };
    const tournament::Players players =
        tournament::EntryBuilder{resolver, conditions_, folder, settings_.resolver.trusted,
                                 stop,     note}
            .admit(spec, [](int /*ready*/) {});
    built = {spec.entries(0), players.begin()->second, files};
  });
  lock.lock();
  building_.erase(under_way);
  if (failure) throw Error(*failure);
  return built.player ? built_.try_emplace(name, built).first->second : built;
}

PlayerHandle Builds::player_of(const VersionRow& version, const std::stop_token& stop) {
  Built built = build(version, stop);
  if (built.player) return std::move(built.player);
  throw Error(Error::Failed, "it was accepted, and no longer builds: " + built.entry.problem());
}

void Builds::remove_unused() {
  // Under the lock no build begins. Pending versions are read first, since one may be accepted
  // between the two reads.
  const std::scoped_lock lock(mutex_);
  std::set<std::string> needed(building_.begin(), building_.end());
  referee_.store().read([&](Database& database) {
    for (const auto& version : versions_in_state(database, arena_.id, v1::VERSION_STATE_PENDING)) {
      needed.insert(folder_name(version));
    }
    for (const Entrant& entrant : load_entrants(database, arena_)) {
      if (entrant.playing) needed.insert(folder_name(*entrant.playing));
    }
  });
  std::erase_if(built_, [&](const auto& entry) {
    return !needed.contains(entry.first) && entry.second.player.use_count() == 1;
  });
  for (const fs::path& folder : fs::directory_iterator(folder_of_versions(settings_, arena_))) {
    const std::string name = folder.filename();
    if (!needed.contains(name) && !built_.contains(name)) fs::remove_all(folder);
  }
}

}  // namespace arbiter::arena
