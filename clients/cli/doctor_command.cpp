// Each check does the real thing, in a temporary folder. What fails says its own remedy.
#include <cstdio>
#include <functional>
#include <memory>

#include <CLI/CLI.hpp>
#include <boost/algorithm/string/erase.hpp>
#include <fmt/format.h>
#include <linux/magic.h>
#include <sys/statfs.h>

#include <arbiter/text.hpp>

#include "cli/commands.hpp"
#include "cli/game_flags.hpp"
#include "cli/local_settings.hpp"
#include "cli/output.hpp"
#include "entries/recipe.hpp"
#include "entries/scaffold.hpp"
#include "errors/catch_error.hpp"
#include "errors/doctor.hpp"
#include "files/descriptor.hpp"
#include "files/scratch_folder.hpp"
#include "reports/wording.hpp"
#include "store/store.hpp"
#include "system/resources.hpp"

namespace arbiter::cli {
namespace {

struct DoctorFlags {
  RefereeSettings settings;
  bool json = false;
};

struct MachineCheck {
  const char* name;
  bool is_essential;
  std::function<std::string()> run;  // says what works, or throws
};

std::string try_confinement(const RefereeSettings& settings) {
  PlayerResolver(settings.resolver).resolve("random", GameFlags().rules(), {});
  return "a plugin starts under Landlock and seccomp";
}

std::string try_language(RefereeSettings settings, const char* language) {
  const ScratchFolder scratch;
  const GameFlags game;
  const Rules& rules = game.rules();
  const auto source = write_new_plugin(scratch.path() / "sample", rules, language);
  settings.database = scratch.path() / "sample.db";
  const auto failure = catch_error(
      [&] { PlayerResolver(resolver_settings(settings)).resolve(source.native(), rules, {}); });
  if (!failure) return "a new bot builds and starts, confined";
  std::string reason = failure->what();
  boost::erase_first(reason, "player " + quote(source.native()) + ": ");
  throw Error(failure->kind(), reason);
}

std::string try_build_tools() {
  tournament::require_installed({"/usr/bin/make", "make"});
  tournament::require_installed({"/usr/bin/cmake", "cmake"});
  return "make and cmake are there, for entries that use them";
}

std::string try_limits(const PlayerLimits& limits) {
  const Resources& machine = available_resources();
  require_descriptors_for(machine.cores);
  if (machine.memory_mb < 2 * limits.memory_mb) {
    throw Error(Error::Failed,
                fmt::format("two players may take {} MB, and there are {} MB; give Arbiter more "
                            "memory, or give matches and tournaments a lower --max-memory",
                            2 * limits.memory_mb, machine.memory_mb));
  }
  return fmt::format("{}, {} MB and {} open files allow {} at once",
                     reports::counted(machine.cores, "core"), machine.memory_mb, descriptor_limit(),
                     reports::counted(default_jobs(limits.memory_mb), "game"));
}

// What is wrong with a kind of file system, even if a database opens there. Null if nothing is.
const char* drawback_of(const std::filesystem::path& folder) {
  struct statfs system{};
  if (::statfs(folder.c_str(), &system) != 0) throw system_failure(quote(folder.native()));
  switch (system.f_type) {
    case TMPFS_MAGIC:
    case RAMFS_MAGIC:
      return "is in memory, so a restart of the machine loses it";
    case V9FS_MAGIC:
    case CIFS_SUPER_MAGIC:
    case SMB2_SUPER_MAGIC:
      return "is shared from another system, whose locks and syncs cannot be relied on";
    default:
      return nullptr;
  }
}

// Beside the real one, which it leaves alone.
std::string try_database(const RefereeSettings& settings) {
  std::filesystem::path folder;
  const auto failure = catch_error([&] {
    folder = std::filesystem::absolute(complete(settings).database).parent_path();
    const ScratchFolder scratch(folder);
    Store(scratch.path() / "trial.db").new_game_id();
    if (const char* drawback = drawback_of(folder)) {
      throw Error(Error::Failed, quote(folder.native()) + " " + drawback);
    }
  });
  if (!failure) return quote(folder.native()) + " takes locks and synced writes";
  throw Error(Error::Failed, std::string(failure->what()) + "; give --db a file on a local disk");
}

void examine_machine(const DoctorFlags& flags) {
  const RefereeSettings& settings = flags.settings;
  const std::vector<MachineCheck> checks{
      {"confinement", true, [&] { return try_confinement(settings); }},
      {"c++", true, [&] { return try_language(settings, "c++"); }},
      {"python", false, [&] { return try_language(settings, "python"); }},
      {"java", false, [&] { return try_language(settings, "java"); }},
      {"build tools", false, try_build_tools},
      {"limits", false, [&] { return try_limits(settings.resolver.limits); }},
      {"database", false, [&] { return try_database(settings); }}};
  boost::json::array results;
  bool can_play = true;
  for (const MachineCheck& check : checks) {
    std::string said;
    const auto failure = catch_error([&] { said = check.run(); });
    if (failure) said = printable(failure->what(), "\n");
    said = said.substr(0, said.find(see_the_doctor));
    can_play = can_play && !(failure && check.is_essential);
    results.push_back({{"name", check.name}, {"ok", !failure}, {"message", said}});
    if (flags.json) continue;
    const char* verdict = !failure ? "ok" : check.is_essential ? "FAILED" : "warning";
    fmt::print("{:8}{}: {}\n", verdict, check.name, said);
    std::fflush(stdout);
  }
  if (flags.json) print_json({{"ok", can_play}, {"checks", results}});
  if (!can_play) throw Error(Error::Failed, "plugins cannot be both built and confined here");
}

}  // namespace

void add_doctor_command(CLI::App& app) {
  const auto flags = std::make_shared<DoctorFlags>();
  CLI::App& command =
      *app.add_subcommand("doctor", "Check that this machine can build and confine players");
  command.footer(
      "It exits with 1 if plugins cannot be built or confined.\nExample: arbiter doctor");
  add_database_flag(command, flags->settings);
  command.add_flag("--json", flags->json, "Print one JSON object");
  command.callback([flags] { examine_machine(*flags); });
}

}  // namespace arbiter::cli
