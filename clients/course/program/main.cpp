#include <cstdio>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "course/program/views.hpp"
#include "terminal/screen.hpp"

namespace {

using namespace arbiter::course;

void add_flags(CLI::App& app, Flags& flags) {
  app.set_version_flag("--version", "arbiter-client " ARBITER_VERSION);
  app.footer(
      "It asks for what is left out. In a game, type a square such as e3, or help.\n"
      "Example: arbiter-client localhost 7023 --mode local-AI --difficulty easy");
  app.add_option("HOST", flags.host, "The server")->type_name("");
  app.add_option("PORT", flags.port, "Its port [7023]")->type_name("");
  app.add_option("--mode", flags.mode, "local-AI, wait-human or local-vs-remote-AI")
      ->type_name("MODE");
  app.add_option("--remote", flags.remote, "The other server, for local-vs-remote-AI")
      ->type_name("HOST:PORT");
  app.add_option("--difficulty", flags.difficulty, "easy, medium or hard; or adaptive, with --name")
      ->type_name("D");
  app.add_option("--name", flags.name, "Keep a record under this name, at an Arbiter server")
      ->type_name("NAME");
  app.add_option("--key", flags.key, "The key of that name, if it is claimed")
      ->type_name("KEY")
      ->envname("ARBITER_NAME_KEY");
  app.add_option("--timeout", flags.timeout_seconds, "How long to wait for a server's AI [60]")
      ->type_name("SECONDS")
      ->check(CLI::Range(1, 86'400).description(""));
  app.add_flag("--plain", flags.plain, "Use plain lines on a terminal too");
}

void play(const Flags& flags) {
  arbiter::terminal::StandardInput input;
  UserSession session(complete_setup(flags, input));
  if (flags.plain || !arbiter::terminal::Screen::available()) {
    play_in_lines(session, input);
  } else {
    play_on_screen(session);
  }
}

int stop(bool wrong_call, const std::string& message) {
  std::fflush(stdout);
  fmt::print(stderr, "arbiter-client: {}\n", message);
  return wrong_call ? 2 : 1;
}

}  // namespace

int main(int argc, char** argv) {
  CLI::App app("Plays Reversi at any server of the course protocol.", "arbiter-client");
  Flags flags;
  add_flags(app, flags);
  try {
    app.parse(argc, argv);
    play(flags);
    return 0;
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    return stop(true, arbiter::printable(error.what()) + " (see --help)");
  } catch (const arbiter::Error& error) {
    return stop(error.kind() == arbiter::Error::Invalid, error.what());
  } catch (const std::exception& error) {
    return stop(false, error.what());
  }
}
