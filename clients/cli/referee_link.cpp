#include "cli/referee_link.hpp"

#include <cstdlib>

#include <CLI/CLI.hpp>

#include <arbiter/text.hpp>

#include "cli/course_player.hpp"
#include "connection/endpoint.hpp"
#include "match/time_control.hpp"
#include "service/server.hpp"
#include "support/descriptor.hpp"
#include "support/files.hpp"

namespace arbiter::cli {
namespace {

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::string checked_token(std::string_view text, const std::string& source) {
  const std::string_view token = trim(text);
  if (token.empty() || !std::ranges::all_of(token, [](char c) { return c > ' ' && c < 0x7f; })) {
    throw Error(Error::BadData, source + " must hold a token: one word of printable ASCII");
  }
  return std::string(token);
}

DialSettings dial_settings(const RefereeFlags& flags) {
  DialSettings settings{.address = to_string(Endpoint::parse(flags.address)), .tls = flags.tls};
  if (!flags.token_file.empty()) {
    settings.operator_token = read_token(flags.token_file);
  } else if (const std::string token = environment("ARBITER_TOKEN"); !token.empty()) {
    settings.operator_token = checked_token(token, "ARBITER_TOKEN");
  }
  if (!flags.tls_authorities_file.empty()) {
    settings.tls = true;
    settings.tls_authorities = read_text_file(flags.tls_authorities_file, largest_pem_file);
  }
  return settings;
}

std::unique_ptr<Server> embed(const RefereeFlags& flags) {
  if (!flags.address.empty()) return nullptr;
  return std::make_unique<Server>(complete(flags.local), TransportSettings{});
}

CLI::Option* add_database_flag(CLI::App& command, RefereeSettings& settings) {
  return command
      .add_option("--db", settings.database, "The database [$XDG_DATA_HOME/arbiter/arbiter.db]")
      ->type_name("FILE");
}

}  // namespace

void add_roster_flags(CLI::App& command, RosterSettings& settings) {
  command.add_option("--plugins", settings.plugin_folders, "A folder of plugins; may be repeated")
      ->type_name("DIR")
      ->allow_extra_args(false)
      ->check(CLI::ExistingDirectory);
  command.add_flag("--trusted", settings.trusted, "Run plugins unconfined, as for a debugger");
  PlayerLimits& limits = settings.limits;
  const auto add_limit = [&](const char* flag, auto& value, const char* unit, int least, int most,
                             const char* help) {
    command.add_option(flag, value, help)
        ->type_name(unit)
        ->check(CLI::Range(least, most).description(""));
  };
  add_limit("--max-memory", limits.memory_mb, "MB", 16, 1 << 22, "A plugin's memory [1024]");
  add_limit("--max-threads", limits.threads, "N", 1, 1024, "A plugin's threads [16]");
  add_limit("--max-log", limits.log_kb, "KB", 0, 1024, "A player's output kept with a game [16]");
  command
      .add_option_function<std::string>(
          "--startup-time",
          [&limits](const std::string& time) { limits.startup = parse_duration(time); },
          "A player's time to load, and again to get ready for a game [10s]")
      ->type_name("TIME");
}

void add_local_flags(CLI::App& command, RefereeSettings& settings) {
  add_database_flag(command, settings);
  add_roster_flags(command, settings.roster);
}

void RefereeFlags::add_remote_to(CLI::App& command) {
  auto* referee = command.add_option("--referee", address, "Use the referee that listens here")
                      ->type_name("HOST:PORT");
  command.add_option("--token-file", token_file, "That referee's operator token [$ARBITER_TOKEN]")
      ->type_name("FILE")
      ->needs(referee);
  command.add_flag("--tls", tls, "Reach it over TLS")->needs(referee);
  command
      .add_option("--tls-ca", tls_authorities_file, "Reach it over TLS, trusting this certificate")
      ->type_name("FILE")
      ->needs(referee);
}

void RefereeFlags::add_store_to(CLI::App& command) {
  add_remote_to(command);
  add_database_flag(command, local)->excludes("--referee");
}

void RefereeFlags::add_to(CLI::App& command) {
  add_remote_to(command);
  const std::size_t before = command.get_options().size();
  add_local_flags(command, local);
  const auto options = command.get_options();
  for (CLI::Option* option : std::span(options).subspan(before)) option->excludes("--referee");
}

RefereeLink::RefereeLink(const RefereeFlags& flags)
    : server_(embed(flags)),
      connection_(server_ ? Connection(server_->channel(), server_->operator_token())
                          : Connection(dial_settings(flags))) {}

RefereeLink::~RefereeLink() = default;

std::filesystem::path data_folder() {
  std::filesystem::path base = environment("XDG_DATA_HOME");
  if (base.empty()) {
    const std::filesystem::path home = environment("HOME");
    if (home.empty()) {
      throw Error(Error::Failed, "neither XDG_DATA_HOME nor HOME is set; give --db");
    }
    base = home / ".local/share";
  }
  std::filesystem::path folder = base / "arbiter";
  std::error_code failure;
  if (std::filesystem::create_directories(folder, failure)) {
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all, failure);
  }
  if (failure) throw system_failure("cannot make " + printable(folder.string()), failure.value());
  return folder;
}

std::string read_token(const std::filesystem::path& file) {
  return checked_token(read_text_file(file, 1024), printable(file.string()));
}

RefereeSettings complete(RefereeSettings settings) {
  if (settings.database.empty()) settings.database = data_folder() / "arbiter.db";
  settings.roster.extra_kinds["course"] = make_course_player;
  return settings;
}

}  // namespace arbiter::cli
