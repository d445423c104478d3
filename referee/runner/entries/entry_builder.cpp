#include "entries/entry_builder.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

#include <arbiter/text.hpp>

#include "crypto/digest.hpp"
#include "entries/compile.hpp"
#include "entries/submission.hpp"
#include "entries/tournament_source.hpp"
#include "errors/catch_error.hpp"
#include "files/files.hpp"
#include "system/resources.hpp"

namespace arbiter::tournament {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t version_digits = 16;
constexpr std::size_t longest_problem = 2000;

std::string version_from(const std::string& hash, const OptionMap& options) {
  return digest(to_string(PlayerSpec{hash, options})).substr(0, version_digits);
}

std::string version_of_named(const Player& player) {
  const PlayerSpec spec = PlayerSpec::parse(player.facts().spec);
  return version_from(spec.name + player.facts().content_hash, spec.options);
}

// A build is out of date once the SDK has changed.
const std::string& sdk_hash() {
  static const std::string hash = [] {
    std::string hashes;
    for (const fs::path& part : visible_files(installation() / "include/arbiter")) {
      hashes += fs::is_directory(part) ? hash_of_folder(part) : digest(read_file(part, 1 << 20));
    }
    return digest(hashes);
  }();
  return hash;
}

// The folder appears whole or not at all, whoever else is shelving the same.
fs::path build_into_cache(const Submission& submission, const EntryBuilder& builder) {
  const std::string key = digest(submission.hash + (submission.is_source ? sdk_hash() : ""));
  const fs::path folder = builder.build_cache / key.substr(0, version_digits);
  if (fs::exists(folder / "entry.so")) return folder / "entry.so";
  const fs::path draft = builder.build_cache / ("." + unguessable_token());
  fs::create_directories(draft);
  const auto failure = catch_error([&] {
    submission.copy_data(draft / "entry.data");
    if (submission.is_source) {
      compile_plugin({submission.code}, draft / "entry.so",
                     {.trusted = builder.trusted, .stop = builder.stop});
    } else {
      replace_file(draft / "entry.so", read_file(submission.code, largest_submitted_file));
    }
  });
  std::error_code beaten_to_it;
  if (!failure) fs::rename(draft, folder, beaten_to_it);
  fs::remove_all(draft);
  if (failure) throw Error(*failure);
  return folder / "entry.so";
}

// Gives the entry its version, and a player on the shelf in place of its path.
void build_entry(v1::Entry& entry, const EntryBuilder& builder) {
  PlayerSpec spec =
      entry.path().empty() ? PlayerSpec::parse(entry.player()) : PlayerSpec{entry.path(), {}};
  Submission submission;
  if (const auto failure = catch_error([&] { submission = Submission::at(spec.name); })) {
    throw Error(Error::BadData, failure->what());
  }
  spec.name = build_into_cache(submission, builder);
  entry.clear_path();
  entry.set_player(to_string(spec));
  entry.set_version(version_from(submission.hash, spec.options));
}

bool is_named(const v1::Entry& entry) {
  return entry.path().empty() && !PlayerSpec::parse(entry.player()).is_path();
}

PlayerHandle resolve_entry(PlayerResolver& resolver, const Conditions& conditions,
                           const v1::Entry& entry) {
  auto player = resolver.resolve(entry.player(), conditions.rules(), conditions.options());
  if (player->facts().only_seat || !player->facts().takes_openings) {
    throw Error(Error::Invalid, entry.name() +
                                    " cannot take any seat and any opening, so it can "
                                    "play a match but not a tournament");
  }
  return player;
}

// Without the paths, which mean nothing to the author.
std::string problem_text(std::string text, const v1::Entry& entry, const fs::path& handed_in) {
  const auto replace = [&](const std::string& old, const std::string& by) {
    for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + by.size())) {
      text.replace(at, old.size(), by);
    }
  };
  replace("player " + quote(entry.player()), "it");
  if (handed_in.parent_path().has_filename()) {
    replace(printable(handed_in.parent_path().native()) + '/', "");
  }
  return printable(text.substr(0, longest_problem), "\n\t");
}

// Null for an entry that cannot play.
PlayerHandle admit_one(v1::Entry& entry, const EntryBuilder& builder) {
  entry.clear_problem();
  const bool named = is_named(entry);
  const fs::path handed_in = entry.path();
  try {
    if (!named) build_entry(entry, builder);
    auto player = resolve_entry(builder.resolver, builder.conditions, entry);
    if (named) entry.set_version(version_of_named(*player));
    return player;
  } catch (const Error& error) {
    // A wrong name or option is the organiser's slip, not the entry's fault.
    if (named && (error.kind() == Error::Invalid || entry.baseline())) throw;
    const auto kinds = {Error::Invalid, Error::BadData, Error::NotFound, Error::OverLimit};
    const std::string problem = problem_text(error.what(), entry, handed_in);
    if (entry.baseline()) throw Error(error.kind(), problem).at("the baseline " + entry.name());
    if (std::ranges::count(kinds, error.kind()) == 0) throw;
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
  for (v1::Entry& entry : *spec.mutable_entries()) queue.push_back(&entry);
  std::ranges::stable_partition(queue, [](const v1::Entry* entry) { return is_named(*entry); });

  Players players;
  std::optional<Error> failure;
  std::mutex mutex;
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (auto index = next++; index < queue.size() && !stop.stop_requested(); index = next++) {
      PlayerHandle player;
      const auto error = catch_error([&] { player = admit_one(*queue[index], *this); });
      const std::scoped_lock lock(mutex);
      if (!failure) failure = error;
      if (failure) return;
      players[queue[index]->name()] = player;
      failure = catch_error([&] { on_ready(static_cast<int>(players.size())); });
    }
  };
  std::vector<std::jthread> workers(std::min(conditions.settings().jobs(), core_count()));
  for (std::jthread& worker : workers) worker = std::jthread(work);
  workers.clear();
  if (stop.stop_requested()) throw Error(Error::Cancelled, "the tournament was stopped");
  if (failure) throw Error(*failure);
  return players;
}

Players readmit(PlayerResolver& resolver, const Conditions& conditions,
                const v1::TournamentSpec& spec) {
  Players players;
  for (const v1::Entry& entry : spec.entries()) {
    if (!entry.problem().empty()) continue;
    const PlayerHandle player = players[entry.name()] = resolve_entry(resolver, conditions, entry);
    if (is_named(entry) && version_of_named(*player) != entry.version()) {
      throw Error(Error::Refused, entry.name() + " is not the version that the plan was made with");
    }
  }
  return players;
}

}  // namespace arbiter::tournament
