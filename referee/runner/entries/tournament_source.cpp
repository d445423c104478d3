#include "entries/tournament_source.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <set>

#include <fmt/format.h>
#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "agents/engine_command.hpp"
#include "entries/archive.hpp"
#include "entries/interface.hpp"
#include "entries/source_kinds.hpp"
#include "files/files.hpp"
#include "game/player_spec.hpp"
#include "tournament/tournament_state.hpp"

namespace arbiter::tournament {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_tournament_file_bytes = 1 << 20;

bool is_folder(const fs::path& path) {
  std::error_code unreadable;
  return fs::is_directory(path, unreadable);
}

bool is_data(const fs::path& path) { return path.extension() == ".data" && is_folder(path); }

// A database in the folder of submissions, or one of the files that the referee keeps beside it.
bool belongs_to_a_database(const fs::path& path) {
  const std::string& text = path.native();
  const auto has_suffix = [&](std::string_view suffix) {
    if (!text.ends_with(suffix)) return false;
    const std::string database = text.substr(0, text.size() - suffix.size());
    std::error_code absent;
    return fs::exists(database + "-lease", absent) && fs::is_regular_file(database, absent) &&
           !is_program(database);
  };
  return std::ranges::any_of(std::array{"", "-lease", "-wal", "-shm", "-entries", ".token"},
                             has_suffix);
}

std::string team_name(const v1::Authors& authors) {
  constexpr std::size_t max_bytes = 500;
  std::string name;
  for (const v1::Student& student : authors.students()) {
    if (name.size() + student.name().size() > max_bytes && !name.empty()) return name + " & others";
    name += (name.empty() ? "" : " & ") + student.name();
  }
  return name;
}

// The entries of a tournament, as they are gathered.
class EntryList {
 public:
  EntryList(const TournamentSource& source, const ListPlugins& list_plugins)
      : list_plugins_(list_plugins),
        listed_(source.spec.entries().begin(), source.spec.entries().end()),
        students_(source.students.begin(), source.students.end()) {
    for (v1::Entry& entry : listed_) entry.set_name(standard_name(entry.name()));
    // A file that is no program, such as a write-up, belongs to the program of its name, if any.
    for (const fs::path& path : source.submissions) {
      if (is_program(path)) ++uses_[add_submission(path).name()];
    }
    for (const fs::path& path : source.submissions) {
      if (!uses_.try_emplace(entry_name(path), 1).second) continue;
      add_submission(path).set_problem(why_no_program(path));
    }
  }

  // The entry that a baseline or an anchor means. A player that is no entry yet is added.
  v1::Entry& find_or_add(const std::string& given) {
    const std::string name = standard_name(given);
    if (v1::Entry* entry = find(listed_, &v1::Entry::name, name)) return *entry;
    if (v1::Entry* entry = find(submitted_, &v1::Entry::name, name);
        entry != nullptr && entry->problem().empty() && !is_player(given)) {
      if (uses_[name] == 1) return *entry;
      throw Error(Error::Invalid, "more than one submission is named " + quote(name) +
                                      ", so it cannot be a baseline or an anchor; rename one");
    }
    v1::Entry player = player_entry(given);
    for (auto* entries : {&listed_, &added_}) {
      v1::Entry* entry = find(*entries, &v1::Entry::player, player.player());
      if (entry != nullptr && !given.empty()) return *entry;
    }
    player.set_baseline(true);
    player.set_unseeded(true);
    return added_.emplace_back(std::move(player));
  }

  // Gives each submission a name that no other entry has.
  void name_submissions() {
    std::set<std::string> taken;
    for (const auto* entries : {&listed_, &added_}) {
      for (const v1::Entry& entry : *entries) taken.insert(entry.name());
    }
    std::vector<v1::Entry*> clashing;
    for (v1::Entry& entry : submitted_) {
      if (uses_[entry.name()] > 1 || !taken.insert(entry.name()).second) clashing.push_back(&entry);
    }
    for (v1::Entry* entry : clashing) {
      const std::string file = standard_name(fs::path(entry->path()).filename().native());
      entry->set_name(file);
      for (int number = 2; !taken.insert(entry->name()).second; ++number) {
        entry->set_name(fmt::format("{} ({})", file, number));
      }
    }
    name_students(taken);
  }

  void write_to(v1::TournamentSpec& spec) const {
    spec.clear_entries();
    for (const auto* entries : {&listed_, &students_, &submitted_, &added_}) {
      spec.mutable_entries()->Add(entries->begin(), entries->end());
    }
    for (v1::Entry& entry : *spec.mutable_entries()) {
      if (!entry.problem().empty()) entry.clear_path();
    }
  }

 private:
  using Entries = std::deque<v1::Entry>;  // adding to it moves no entry

  static v1::Entry* find(Entries& entries, const std::string& (v1::Entry::*field)() const,
                         const std::string& value) {
    const auto found = std::ranges::find(entries, value, field);
    return found == entries.end() ? nullptr : &*found;
  }

  // Students who share a name are told apart by their ids.
  void name_students(std::set<std::string>& taken) {
    std::map<std::string, int> uses;
    for (v1::Entry& entry : students_) {
      if (entry.has_authors()) entry.set_name(team_name(entry.authors()));
      ++uses[entry.name()];
    }
    for (v1::Entry& entry : students_) {
      std::string name = entry.name();
      if ((uses[name] > 1 || taken.contains(name)) && entry.has_authors()) {
        name += " (" + entry.authors().students(0).id() + ")";
      }
      entry.set_name(name);
      for (int number = 2; !taken.insert(entry.name()).second; ++number) {
        entry.set_name(fmt::format("{} ({})", name, number));
      }
      if (entry.has_authors()) entry.mutable_authors()->set_name(entry.name());
    }
  }

  v1::Entry& add_submission(const fs::path& path) {
    v1::Entry& entry = submitted_.emplace_back();
    entry.set_name(entry_name(path));
    entry.set_path(path);
    entry.set_unseeded(true);
    return entry;
  }

  [[nodiscard]] bool is_player(const std::string& given) const {
    std::vector<std::string> names = list_plugins_ ? list_plugins_() : std::vector<std::string>();
    names.insert(names.end(), {"easy", "medium", "hard", "gtp", "nboard", "program"});
    const std::string name = lower_case(given.substr(0, given.find(':')));
    return given.ends_with(".so") ||
           std::ranges::any_of(names, [&](const auto& known) { return lower_case(known) == name; });
  }

  const ListPlugins& list_plugins_;
  Entries listed_;                   // in a tournament file
  Entries students_;                 // from a course system's export, or a roster
  Entries submitted_;                // in the folder
  Entries added_;                    // as baselines
  std::map<std::string, int> uses_;  // how many submissions have each name
};

}  // namespace

// An accent is one character or two, depending on the system that a name came through.
std::string standard_name(std::string_view name) {
  const std::string text = printable(name);
  std::string composed;
  icu::StringByteSink sink(&composed);
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* nfc = icu::Normalizer2::getNFCInstance(status);
  if (nfc != nullptr) nfc->normalizeUTF8(0, text, sink, nullptr, status);
  return U_SUCCESS(status) != 0 ? composed : text;
}

bool is_program(const fs::path& path) {
  return is_folder(path) ? !is_data(path) : is_code(path) || is_archive(path);
}

std::string entry_name(const fs::path& path) {
  const bool whole = (is_folder(path) && !is_data(path)) || trim(path.stem().native()).empty();
  const fs::path name = whole ? path.filename() : path.stem();
  return standard_name((!whole && name.extension() == ".tar" ? name.stem() : name).native());
}

std::string why_no_program(const fs::path& path) {
  const std::string file = quote(path.filename().native());
  if (is_data(path)) return "it has data, " + file + ", but no program";
  return "the file " + file + " is neither C++, Python, Java, a .so file nor an archive";
}

v1::Entry player_entry(const std::string& player, const fs::path& folder) {
  v1::Entry entry;
  entry.set_name(printable(player));
  entry.set_player(printable(player));
  const auto has = [&](const char* text) { return player.find(text) != std::string::npos; };
  if (!has("/") && !has(".") && !has("dir=")) return entry;
  PlayerSpec spec = PlayerSpec::parse(player);
  if (!spec.is_path() && spec.options.contains("cmd")) {
    make_engine_paths_absolute(spec, folder);
    entry.set_player(to_string(spec));
  }
  if (!spec.is_path()) return entry;
  spec.name = fs::absolute(folder / spec.name).lexically_normal();
  entry.set_name(name_of_path_player(spec));
  entry.set_player(to_string(spec));
  return entry;
}

void TournamentSource::add_folder(const fs::path& folder) {
  submissions = visible_files(fs::absolute(folder).lexically_normal());
  std::erase_if(submissions, belongs_to_a_database);
}

void TournamentSource::add_submissions(const fs::path& path) {
  if (is_folder(path) || !is_archive(path)) return add_folder(path);
  archive = fs::absolute(path);
}

void TournamentSource::leave_out(const fs::path& path) {
  std::erase_if(submissions, [&](const fs::path& submission) {
    std::error_code absent;
    return fs::equivalent(submission, path, absent);
  });
}

v1::TournamentSpec TournamentSource::completed(const ListPlugins& list_plugins) const {
  if (std::ssize(baselines) > max_entries) {
    throw Error(Error::Invalid, fmt::format("a tournament may have {} baselines", max_entries));
  }
  EntryList entries(*this, list_plugins);
  for (const std::string& baseline : baselines) entries.find_or_add(baseline).set_baseline(true);
  std::vector<v1::Entry*> graded_against;
  for (const v1::ScoreThreshold& threshold : spec.rubric().scores()) {
    graded_against.emplace_back(&entries.find_or_add(threshold.baseline()))->set_baseline(true);
  }
  const v1::Entry* anchor = spec.anchor().empty() ? nullptr : &entries.find_or_add(spec.anchor());
  entries.name_submissions();
  v1::TournamentSpec whole = spec;
  whole.set_name(standard_name(spec.name()));
  if (anchor != nullptr) whole.set_anchor(anchor->name());
  for (int index = 0; const v1::Entry* baseline : graded_against) {
    whole.mutable_rubric()->mutable_scores(index++)->set_baseline(baseline->name());
  }
  entries.write_to(whole);
  set_interface(whole, interface);
  return whole;
}

TournamentSource read_source(const RulesRegistry& registry, const fs::path& path,
                             const MoreKeys& more_keys) {
  const fs::path whole = fs::absolute(path).lexically_normal();
  TournamentSource source;
  if (is_folder(path) || is_archive(path)) {
    source.add_submissions(path);
  } else {
    const std::string text = read_text_file(path, max_tournament_file_bytes);
    try {
      source = parse_tournament_file(registry, text, whole.parent_path(), more_keys);
    } catch (const Error& error) {
      throw error.at(printable(path.native()));
    }
  }
  source.leave_out(path);
  std::error_code no_such_path;  // a pipe has none
  const fs::path real = fs::canonical(path, no_such_path);
  source.spec.set_source(no_such_path ? whole : real);
  if (source.spec.name().empty()) {
    source.spec.set_default_name(true);
    source.spec.set_name(entry_name(whole.has_filename() ? whole : whole.parent_path()));
  }
  return source;
}

}  // namespace arbiter::tournament
