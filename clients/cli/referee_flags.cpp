#include "cli/referee_flags.hpp"

#include <span>

#include <CLI/CLI.hpp>

#include "game/time_control.hpp"

namespace arbiter::cli {
CLI::Option* add_database_flag(CLI::App& command, RefereeSettings& settings) {
  return command
      .add_option("--db", settings.database, "The database [$XDG_DATA_HOME/arbiter/arbiter.db]")
      ->type_name("FILE");
}

void add_resolver_flags(CLI::App& command, ResolverSettings& settings) {
  command.add_option("--plugins", settings.plugin_folders, "A folder of plugins; may be repeated")
      ->type_name("DIR")
      ->allow_extra_args(false)
      ->check(CLI::Validator(CLI::ExistingDirectory).description(""));
  command.add_flag("--trusted", settings.trusted, "Run players unconfined, as for a debugger");
  PlayerLimits& limits = settings.limits;
  const auto add_limit = [&](const char* flag, auto& value, const char* unit, int min, int max,
                             const char* help) {
    command.add_option(flag, value, help)
        ->type_name(unit)
        ->check(CLI::Range(min, max).description(""));
  };
  add_limit("--max-memory", limits.memory_mb, "MB", 16, 1 << 22, "A player's memory [1024]");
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
  add_resolver_flags(command, settings.resolver);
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

std::vector<std::string> RefereeFlags::words() const {
  std::vector<std::string> words;
  const auto add = [&](const char* flag, const std::string& value) {
    if (!value.empty()) words.insert(words.end(), {flag, value});
  };
  add("--referee", address);
  if (tls) words.emplace_back("--tls");
  add("--tls-ca", tls_authorities_file);
  add("--db", local.database);
  for (const auto& folder : local.resolver.plugin_folders) add("--plugins", folder);
  return words;
}

}  // namespace arbiter::cli
