#include "rules/rules_libraries.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "crypto/digest.hpp"
#include "errors/catch_error.hpp"
#include "files/sealed_copy.hpp"
#include "log/log.hpp"
#include "rules/rules_hosts.hpp"

namespace arbiter {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> libraries_in(const std::vector<fs::path>& places) {
  std::vector<fs::path> files;
  for (const fs::path& place : places) {
    std::error_code unreadable;
    if (!fs::is_directory(place, unreadable)) files.push_back(place);
    for (const auto& entry : fs::directory_iterator(place, unreadable)) {
      const bool is_hidden = entry.path().filename().native().starts_with('.');
      if (entry.path().extension() == ".so" && !is_hidden) files.push_back(entry);
    }
  }
  std::ranges::sort(files);
  return files;
}

// A game can be played without the note, so a failure is only logged.
void note_place(const fs::path& index, const std::string& hash, const fs::path& file) {
  std::error_code failure;
  if (index.empty() || fs::read_symlink(index / hash, failure) == file) return;
  if (fs::create_directories(index.parent_path(), failure)) {
    fs::permissions(index.parent_path(), fs::perms::owner_all, failure);
  }
  fs::create_directory(index, failure);
  fs::remove(index / hash, failure);
  fs::create_symlink(file, index / hash, failure);
  if (failure) log_info("cannot note where {} is: {}", printable(file.native()), failure.message());
}

bool is_sha256(std::string_view text) {
  return text.size() == 64 && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace

RulesLibraries::RulesLibraries(RulesSettings settings)
    : RulesRegistry(load_shipped_rules(settings.order)),
      index_(std::move(settings.index)),
      listed_(&shipped()) {}

void RulesLibraries::offer(const fs::path& place) {
  const std::scoped_lock lock(listing_mutex_);
  places_.push_back(fs::absolute(place).lexically_normal());
  list_again([](const Error& error) { throw error; });
}

void RulesLibraries::refresh() {
  const std::scoped_lock lock(listing_mutex_);
  list_again([](const Error& error) { log_warning("a game is left out: {}", error.what()); });
}

void RulesLibraries::list_again(const OnFailure& on_failure) {
  const std::vector<fs::path> files = libraries_in(places_);
  std::string versions;
  for (const fs::path& file : files) versions += file_version(file);
  if (std::exchange(versions_, versions) == versions) return;

  std::vector<Rules> games = shipped();
  const auto add = [&](const Rules& rules, const fs::path& file) {
    const auto same = std::ranges::find(games, rules.name, &Rules::name);
    if (same == games.end()) {
      games.push_back(rules);
    } else if (same->source.path.empty()) {
      *same = rules;
    } else if (same->source.hash != rules.source.hash) {
      throw Error(Error::BadData,
                  fmt::format("{} and {} are both the game {}", printable(same->source.path),
                              printable(file.native()), rules.name));
    }
  };
  for (const fs::path& file : files) {
    if (const auto failure = catch_error([&] { add(open_file(file), file); })) on_failure(*failure);
  }
  listed_ = &lists_.emplace_back(std::move(games));
}

const Rules& RulesLibraries::open(std::string_view game) const {
  return is_rules_path(game) ? open_file(fs::absolute(game).lexically_normal()) : find(game);
}

const Rules& RulesLibraries::open_file(const fs::path& file) const {
  const Rules& rules = load(file, read_rules_file(file));
  note_place(index_, rules.source.hash, file);
  return rules;
}

const Rules& RulesLibraries::load(const fs::path& file, const std::string& content) const {
  if (const Rules* known = loaded(digest(content))) return *known;
  HostedLibrary added = host_library(file, content);
  const std::scoped_lock lock(mutex_);
  for (const auto& [hash, earlier] : by_hash_) {
    if (earlier.rules.source.path == file) earlier.hosts->rest();
  }
  const std::string hash = added.rules.source.hash;
  return by_hash_.try_emplace(hash, std::move(added)).first->second.rules;
}

const Rules* RulesLibraries::loaded(const std::string& hash) const {
  const std::scoped_lock lock(mutex_);
  const auto found = by_hash_.find(hash);
  return found == by_hash_.end() ? nullptr : &found->second.rules;
}

// A visitor may be told this, so it names no folder.
const Rules& RulesLibraries::library(const std::string& hash) const {
  if (const Rules* known = loaded(hash)) return *known;
  const auto missing = [](const std::string& why) {
    return Error(Error::NotFound, why + "; give that build of it with --rules FILE");
  };
  std::error_code absent;
  const fs::path file =
      index_.empty() || !is_sha256(hash) ? fs::path() : fs::read_symlink(index_ / hash, absent);
  if (file.empty()) throw missing("that library has not been opened here");
  std::string content;
  if (catch_error([&] { content = read_rules_file(file); })) {
    throw missing("that file is gone, or cannot be read");
  }
  if (digest(content) != hash) throw missing("that file has changed since");
  return load(file, content);
}

}  // namespace arbiter
