// What a user gives for a tournament: a folder or an archive of entries, or a TOML file.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <arbiter/v1/tournament_service.pb.h>

#include "files/scratch_folder.hpp"
#include "games/registry.hpp"

namespace arbiter::toml_reader {
class TableReader;
}

namespace arbiter::tournament {

// Gives the names of the referee's plugins. It is called only if a submission might have one.
using ListPlugins = std::function<std::vector<std::string>()>;

struct TournamentSource {
  v1::TournamentSpec spec;  // with the entries that a tournament file lists; its paths are absolute
  std::vector<std::filesystem::path> submissions{};  // what the folder of submissions holds
  std::vector<std::string> baselines{};
  std::string interface{};  // of the entries that name none, as locate_interface gives it
  v1::EloModel model = v1::ELO_MODEL_NORMALIZED;  // also for an SPRT that a flag asks for

  // exports::read_class takes these in, and leaves `students` and perhaps `submissions`.
  std::filesystem::path archive{};  // of submissions
  std::filesystem::path roster{};
  std::string assignment{};  // the course system's name for it
  bool show_names = false;
  std::vector<v1::Entry> students{};         // `completed` names them after their authors
  std::shared_ptr<ScratchFolder> scratch{};  // what was unpacked for them

  // A folder or an archive.
  void add_submissions(const std::filesystem::path& path);
  void add_folder(const std::filesystem::path& folder);

  // For our own outputs, which may lie among the submissions, as in `tournament run . --faults f`.
  void leave_out(const std::filesystem::path& path);

  // Adds an entry for each submission, marks the baselines, and puts names in Unicode's composed
  // form. A file that is no program becomes an entry that cannot play. A baseline or an anchor is
  // the listed entry of that name, or else the player, or else the submission. A submission never
  // takes the name of another entry: it gets its file's whole name instead.
  [[nodiscard]] v1::TournamentSpec completed(const ListPlugins& list_plugins = {}) const;
};

// Reads the keys that a file has beside a tournament's.
using MoreKeys = std::function<void(toml_reader::TableReader&)>;

// Unless the file gives a name, the tournament is named after the folder or file.
TournamentSource read_source(const RulesRegistry& registry, const std::filesystem::path& path,
                             const MoreKeys& more_keys = {});

// Paths in the text are relative to `folder`. Throws Error::BadData, naming the line.
TournamentSource parse_tournament_file(const RulesRegistry& registry, std::string_view text,
                                       const std::filesystem::path& folder,
                                       const MoreKeys& more_keys = {});

// NAME[:key=value,...] as an entry, named as results name players.
v1::Entry player_entry(const std::string& player, const std::filesystem::path& folder = {});

// Printable, and in Unicode's composed form.
std::string standard_name(std::string_view name);

// The name of a submission's file or folder, without the ending that says what kind of file it is.
std::string entry_name(const std::filesystem::path& path);

// Whether it could be a submission, and if not, why.
bool is_program(const std::filesystem::path& path);
std::string why_no_program(const std::filesystem::path& path);

}  // namespace arbiter::tournament
