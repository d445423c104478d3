// These work on the file itself, since a referee cannot open one that is badly damaged.
#include <algorithm>
#include <memory>
#include <span>

#include <CLI/CLI.hpp>
#include <boost/json/value_from.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <arbiter/text.hpp>

#include "cli/commands.hpp"
#include "cli/known_rules.hpp"
#include "cli/local_settings.hpp"
#include "cli/output.hpp"
#include "reports/wording.hpp"
#include "rescue/check.hpp"
#include "rescue/salvage.hpp"
#include "store/backup.hpp"
#include "store/schema.hpp"

namespace arbiter::cli {
namespace {

struct DbFlags {
  RefereeSettings settings;
  std::string file;
  bool json = false;
};

template <typename Item>
std::string first_hundred(const std::vector<Item>& items, std::string_view separator) {
  const std::span shown(items.data(), std::min<std::size_t>(items.size(), 100));
  const std::size_t more = items.size() - shown.size();
  return fmt::format("{}{}", fmt::join(shown, separator),
                     more > 0 ? fmt::format("{}and {} more", separator, more) : "");
}

std::filesystem::path existing_database(const DbFlags& flags) {
  std::filesystem::path file = complete(flags.settings).database;
  if (std::error_code absent; std::filesystem::is_regular_file(file, absent)) return file;
  throw Error(Error::NotFound, "there is no database " + printable(file.string()));
}

void check_db(const DbFlags& flags) {
  const auto file = existing_database(flags);
  const CheckReport report = check_database(known_rules(), file);
  const bool sound = report.problems.empty();
  if (flags.json) {
    print_json({{"ok", sound},
                {"games", report.games},
                {"problems", boost::json::value_from(report.problems)}});
  } else if (sound) {
    fmt::print("{} is sound: {}\n", printable(file.string()),
               reports::counted(report.games, "game"));
  } else {
    fmt::print("{}\n", first_hundred(report.problems, "\n"));
  }
  if (sound) return;
  throw Error(Error::BadData,
              fmt::format("{} has {}; `arbiter db salvage NEW` copies all else to a sound file",
                          printable(file.string()),
                          reports::counted(std::ssize(report.problems), "problem")));
}

void back_up_db(const DbFlags& flags) {
  const auto file = existing_database(flags);
  const Lease lease(file);
  Database database(file);
  checked_version(database);
  back_up(database, flags.file);
  const auto bytes = std::filesystem::file_size(flags.file);
  if (flags.json) return print_json({{"file", printable(flags.file)}, {"bytes", bytes}});
  fmt::print("Wrote {} bytes to {}\n", bytes, printable(flags.file));
}

void salvage_db(const DbFlags& flags) {
  const SalvageReport report = salvage(known_rules(), existing_database(flags), flags.file);
  if (flags.json) {
    return print_json({{"games", report.games},
                       {"tournaments", report.tournaments},
                       {"profiles", report.profiles},
                       {"claimed_names", report.claimed_names},
                       {"arenas", report.arenas},
                       {"uploads", report.uploads},
                       {"arena_losses", boost::json::value_from(report.arena_losses)},
                       {"pages", report.pages},
                       {"lost_pages", report.lost_pages},
                       {"lost_games", boost::json::value_from(report.lost_games)}});
  }
  using reports::counted;
  fmt::print("Wrote {}, {}, {} and {} to {}\n", counted(report.games, "game"),
             counted(report.tournaments, "tournament"), counted(report.profiles, "profile"),
             counted(report.claimed_names, "claimed name"), printable(flags.file));
  if (report.arenas > 0) {
    fmt::print("It also has {}, with {}\n", counted(report.arenas, "arena"),
               counted(report.uploads, "upload"));
  }
  for (const std::string& loss : report.arena_losses) fmt::print("Lost: {}\n", loss);
  if (report.lost_pages > 0) {
    fmt::print("Zeroed or cut off: {} of {} pages\n", report.lost_pages, report.pages);
  }
  if (!report.lost_games.empty()) {
    fmt::print("Games known to be lost: {}\n", first_hundred(report.lost_games, ", "));
  }
}

}  // namespace

void add_db_command(CLI::App& app) {
  const auto flags = std::make_shared<DbFlags>();
  CLI::App& db = *app.add_subcommand("db", "Check, back up or salvage the database");
  db.require_subcommand(1)->footer("Example: arbiter db backup monday.db");
  const auto add = [&](const char* name, const char* help, const std::string& example, auto run) {
    CLI::App* command = db.add_subcommand(name, help);
    add_database_flag(*command, flags->settings);
    command->add_flag("--json", flags->json, "Print one JSON object");
    command->footer("Example: arbiter db " + example);
    command->callback([flags, run] { run(*flags); });
    return command;
  };
  add("check", "Name each damaged page and row", "check", check_db);
  for (CLI::App* command :
       {add("backup", "Copy the database, even while it is in use", "backup monday.db", back_up_db),
        add("salvage", "Copy all that can be read of a damaged database", "salvage saved.db",
            salvage_db)}) {
    command->add_option("file", flags->file, "The new file to write")
        ->type_name("FILE")
        ->required();
  }
}

}  // namespace arbiter::cli
