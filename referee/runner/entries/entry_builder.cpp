#include "entries/entry_builder.hpp"

#include <algorithm>
#include <mutex>

#include <boost/algorithm/string/replace.hpp>

#include <arbiter/text.hpp>

#include "agents/library.hpp"
#include "crypto/digest.hpp"
#include "entries/build_cache.hpp"
#include "entries/interface.hpp"
#include "entries/source_player.hpp"
#include "errors/catch_error.hpp"
#include "system/resources.hpp"
#include "threads/thread_group.hpp"

namespace arbiter::tournament {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t version_digits = 16;
constexpr std::size_t longest_problem = 2000;
constexpr int max_entry_tries = 3;

std::string version_from(const std::string& hash, const OptionMap& options) {
  return digest(to_string(PlayerSpec{hash, options})).substr(0, version_digits);
}

std::string version_of_named(const Player& player) {
  const PlayerSpec spec = PlayerSpec::parse(player.facts().spec);
  return version_from(spec.name + player.facts().content_hash, spec.options);
}

PlayerSpec source_of(const v1::Entry& entry) {
  if (entry.path().empty()) return PlayerSpec::parse(entry.player());
  return {entry.path(), interface_options(entry.interface())};
}

// Gives the entry its version, and the player in the cache in place of its path.
void build_entry(v1::Entry& entry, const EntryBuilder& builder) {
  const bool found_in_a_folder = !entry.path().empty() && entry.unseeded();
  SourceBuild build =
      build_source(source_of(entry), builder.build_cache,
                   {.trusted = builder.trusted, .stop = builder.stop}, found_in_a_folder);
  if (builder.on_built) builder.on_built(build);
  // A sanitized plugin has no hard limit on its memory, which is not for an entry to choose.
  if (build.player.name.ends_with(".so") && Library::has_sanitizers(build.player.name)) {
    throw Error(Error::BadData,
                "it has sanitizers in it, and only an ordinary build can be entered");
  }
  entry.clear_path();
  entry.clear_interface();
  entry.set_player(to_string(build.player));
  // The hash covers what the interface is, and where it lies decides nothing. Nor does a file's
  // name.
  build.player.options.erase("interface");
  build.player.options.erase(source_name_option);
  entry.set_version(version_from(build.hash, build.player.options));
}

bool is_named(const v1::Entry& entry) {
  return entry.path().empty() && !PlayerSpec::parse(entry.player()).is_path();
}

PlayerHandle resolve_entry(PlayerResolver& resolver, const Conditions& conditions,
                           const v1::Entry& entry) {
  auto player = resolver.resolve(entry.player(), conditions.rules(), conditions.options());
  if (player->facts().only_seat) {
    throw Error(Error::Invalid, entry.name() +
                                    " cannot take any seat, so it can "
                                    "play a match but not a tournament");
  }
  conditions.require_suitable(entry.name(), player->facts());
  return player;
}

// Without the paths, which mean nothing to the author.
std::string problem_text(std::string text, const v1::Entry& entry, const fs::path& handed_in) {
  boost::replace_all(text, "player " + quote(entry.player()), "it");
  if (handed_in.parent_path().has_filename()) {
    boost::replace_all(text, printable(handed_in.parent_path().native()) + '/', "");
  }
  return printable(text.substr(0, longest_problem), "\n\t");
}

// A file that is not found while an entry is built is ours. A named entry's program is the
// author's to provide.
bool is_authors_fault(const Error& error, bool named) {
  const Error::Kind kind = error.kind();
  return kind == Error::Invalid || kind == Error::BadData || kind == Error::OverLimit ||
         (named && kind == Error::NotFound);
}

// Null for an entry that cannot play, which is then given its problem. Trouble that is not the
// author's is tried again, and then stops the tournament.
PlayerHandle admit_one(v1::Entry& entry, const EntryBuilder& builder) {
  entry.clear_problem();
  const v1::Entry given = entry;
  const bool named = is_named(entry);
  if (!named) recipes_for(source_of(entry).options);  // a faulty interface is no author's fault
  for (int tries = 1;; ++tries, entry = given) {
    if (builder.stop.stop_requested()) throw Error(Error::Cancelled, "the tournament was stopped");
    PlayerHandle player;
    const auto error = catch_error([&] {
      if (!named) build_entry(entry, builder);
      player = resolve_entry(builder.resolver, builder.conditions, entry);
      if (named) entry.set_version(version_of_named(*player));
    });
    if (!error) return player;
    if (!is_authors_fault(*error, named)) {
      if (tries < max_entry_tries) continue;
      throw error->at("cannot prepare the entry " + quote(entry.name()));
    }
    // A wrong name or option is the organiser's mistake.
    if (named && (error->kind() == Error::Invalid || entry.baseline())) throw Error(*error);
    const std::string problem = problem_text(error->what(), entry, given.path());
    if (entry.baseline()) throw Error(error->kind(), problem).at("the baseline " + entry.name());
    entry.set_problem(problem);
    entry.clear_path();
    entry.clear_player();
    return nullptr;
  }
}

}  // namespace

Players EntryBuilder::admit(v1::TournamentSpec& spec,
                            const std::function<void(int)>& on_ready) const {
  // The named first, so that a misspelt baseline is found before anything is built.
  std::vector<v1::Entry*> queue;
  for (v1::Entry& entry : *spec.mutable_entries()) {
    // A submission that is no program comes with its problem, and there is nothing to build.
    if (!entry.path().empty() || !entry.player().empty()) queue.push_back(&entry);
  }
  std::ranges::stable_partition(queue, [](const v1::Entry* entry) { return is_named(*entry); });

  Players players;
  std::mutex mutex;
  // A compiler may take as much memory as the two players of a game.
  const int jobs =
      std::min(conditions.settings().jobs(), default_jobs(CompileSettings().memory_mb / 2));
  run_in_parallel(queue.size(), jobs, [&](std::size_t index) {
    PlayerHandle player = admit_one(*queue[index], *this);
    const std::scoped_lock lock(mutex);
    players[queue[index]->name()] = std::move(player);
    on_ready(static_cast<int>(players.size()));
  });
  return players;
}

Players readmit(PlayerResolver& resolver, const Conditions& conditions,
                const v1::TournamentSpec& spec) {
  Players players;
  for (const v1::Entry& entry : spec.entries()) {
    if (!entry.problem().empty()) continue;
    if (!is_named(entry) && BuildCache::is_damaged(PlayerSpec::parse(entry.player()).name)) {
      throw Error(Error::BadData,
                  "the build of " + entry.name() + " is damaged; plan the tournament again");
    }
    const PlayerHandle player = players[entry.name()] = resolve_entry(resolver, conditions, entry);
    if (is_named(entry) && version_of_named(*player) != entry.version()) {
      throw Error(Error::Refused, entry.name() + " is not the version that the plan was made with");
    }
  }
  return players;
}

}  // namespace arbiter::tournament
