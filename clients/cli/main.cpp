#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <new>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <malloc.h>
#include <sys/resource.h>

#include <arbiter/error.hpp>

#include "cli/commands.hpp"
#include "cli/known_rules.hpp"
#include "log/log.hpp"
#include "messages/protobuf_versions.hpp"

namespace {

constexpr int exit_failed = 1;
constexpr int exit_wrong_call = 2;

void prepare_process() {
  // A file that may not grow is then an error that we can report.
  std::signal(SIGXFSZ, SIG_IGN);
  // Protobuf and gRPC would print their own words ahead of our error.
  arbiter::silence_protobuf();
  ::setenv("GRPC_VERBOSITY", "NONE", /*replace=*/0);
  // Records are many small pieces, and merging the freed ones later took a tenth of the time.
  ::mallopt(M_MXFAST, 0);
  // Each game and each client holds descriptors, and the usual soft limit is 1,024.
  rlimit descriptors{};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  setrlimit(RLIMIT_NOFILE, &descriptors);
}

// Every command takes --log-level. One that keeps running logs more than one that does a single
// job.
void add_log_flag(CLI::App& parent) {
  for (CLI::App* command : parent.get_subcommands({})) {
    if (!command->get_subcommands({}).empty()) {
      add_log_flag(*command);
      continue;
    }
    const bool is_server = command->get_name() == "serve" || command->get_name() == "gateway";
    const std::string usual = is_server ? "info" : "warning";
    command->preparse_callback([usual](std::size_t /*arguments*/) {
      arbiter::set_log_level(arbiter::parse_log_level(usual));
    });
    command
        ->add_option_function<std::string>(
            "--log-level",
            [](const std::string& name) { arbiter::set_log_level(arbiter::parse_log_level(name)); },
            "debug, info, warning, error or off; it goes to standard error [" + usual + "]")
        ->type_name("LEVEL");
  }
}

int fail(int status, const char* message) {
  std::fflush(stdout);
  fmt::print(stderr, "arbiter: {}\n", message);
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  using namespace arbiter::cli;
  prepare_process();

  CLI::App app("A referee for turn-based games.", "arbiter");
  app.set_version_flag("--version", "arbiter " ARBITER_VERSION);
  app.footer("Example: arbiter match hard medium");
  app.require_subcommand(0, 1);

  add_match_command(app);
  add_tune_command(app);
  add_tournament_command(app);
  add_grade_command(app);
  add_arena_commands(app);
  add_stats_command(app);
  add_play_command(app);
  add_players_command(app);
  add_serve_command(app);
  add_gateway_command(app);
  add_games_command(app);
  add_review_command(app);
  add_suite_command(app);
  add_db_command(app);
  add_join_command(app);
  add_plugin_command(app);
  add_rules_command(app);
  add_doctor_command(app);
  add_rules_flag(app);
  add_log_flag(app);

  try {
    app.parse(argc, argv);
    if (app.get_subcommands().empty()) {
      fmt::print(stderr, "{}", app.help());
      return exit_wrong_call;
    }
    return std::fflush(stdout) == 0 ? 0 : fail(exit_failed, "cannot write to standard output");
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    return fail(exit_wrong_call, fmt::format("{} (see --help)", error.what()).c_str());
  } catch (const arbiter::Error& error) {
    return fail(error.kind() == arbiter::Error::Invalid ? exit_wrong_call : exit_failed,
                error.what());
  } catch (const std::bad_alloc&) {
    return fail(exit_failed, "out of memory");
  } catch (const std::exception& error) {
    return fail(exit_failed, error.what());
  }
}
