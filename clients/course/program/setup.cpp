#include "course/program/setup.hpp"

#include <cstdio>
#include <functional>

#include <fmt/format.h>
#include <unistd.h>

namespace arbiter::course {
namespace {

// Throws Error::Invalid for an answer that will not do.
using Take = std::function<void(const std::string& answer)>;

bool at_terminal() { return ::isatty(STDIN_FILENO) != 0; }

// Waits for a line, and leaves it to be taken. Nothing at the end of the input.
std::optional<std::string> peek(terminal::StandardInput& input) {
  while (input.lines().empty() && !input.ended()) input.read(std::chrono::minutes(1));
  if (input.exhausted()) return std::nullopt;
  return std::string(without_comment(input.lines().front()));
}

// A script that leaves a question to its default goes straight on to its moves.
bool is_for_the_game(const std::string& line) {
  const Command::Kind kind = parse_command(line).kind;
  return kind == Command::Move || kind == Command::Abort || kind == Command::Help ||
         kind == Command::DisplayOn || kind == Command::DisplayOff || lower_case(line) == "resign";
}

// From the flag if it was given. A person at a terminal may correct a wrong answer.
void ask_unless_given(const std::string& flag, const std::string& question,
                      const std::string& fallback, terminal::StandardInput& input,
                      const Take& take) {
  if (!flag.empty()) return take(flag);
  while (true) {
    fmt::print("{}{}:{}", question, fallback.empty() ? "" : " [" + fallback + "]",
               at_terminal() ? " " : "\n");
    std::fflush(stdout);
    const auto line = peek(input);
    if (!line && (fallback.empty() || at_terminal())) {
      throw Error(Error::Invalid, "no answer to " + quote(question) + " (see --help)");
    }
    if (!line || (!at_terminal() && !fallback.empty() && is_for_the_game(*line))) {
      return take(fallback);
    }
    input.lines().pop_front();
    try {
      return take(line->empty() ? fallback : *line);
    } catch (const Error& error) {
      if (!at_terminal()) throw;
      fmt::print("{}\n", error.what());
    }
  }
}

std::uint16_t to_port(const std::string& text) {
  const auto port = parse_number<std::uint16_t>(text).value_or(0);
  if (port == 0) throw Error(Error::Invalid, quote(text) + " is not a port from 1 to 65535");
  return port;
}

Mode to_mode(const std::string& text) {
  for (const Mode mode : {Mode::LocalAi, Mode::WaitHuman, Mode::RemoteAi}) {
    if (lower_case(text) == lower_case(mode_word(mode))) return mode;
  }
  throw Error(Error::Invalid, quote(text) + " is not local-AI, wait-human or local-vs-remote-AI");
}

Endpoint to_remote(const std::string& text) {
  Endpoint remote = Endpoint::parse(text);
  const Command command =
      parse_command(fmt::format("{} {} {}", mode_word(Mode::RemoteAi), remote.host, remote.port));
  if (command.kind != Command::ChooseMode || command.remote.host != remote.host) {
    throw Error(Error::Invalid, quote(text) + " is not HOST:PORT, with a port from 1 to 65535");
  }
  return remote;
}

std::string to_difficulty(const std::string& text) {
  const Command command = parse_command(text);
  if (command.kind == Command::ChooseDifficulty) return command.difficulty;
  throw Error(Error::Invalid, quote(text) + " is not easy, medium, hard or adaptive");
}

std::string to_name(const std::string& text) {
  const Command command = parse_command("name " + text);
  const bool whole = printable(text) == text && text.find(';') == std::string::npos;
  if (command.kind == Command::GiveName && whole) return command.name;
  throw Error(Error::Invalid, quote(text) + " is not a name: printable text without ';'");
}

}  // namespace

Setup complete_setup(const Flags& flags, terminal::StandardInput& input) {
  Setup setup{.timeout = std::chrono::seconds(flags.timeout_seconds)};
  GameRequest& request = setup.request;
  ask_unless_given(flags.host, "Server", "localhost", input,
                   [&](const std::string& answer) { setup.server.host = answer; });
  ask_unless_given(flags.port, "Port", "7023", input,
                   [&](const std::string& answer) { setup.server.port = to_port(answer); });
  const bool implied = flags.mode.empty() && !flags.remote.empty();
  ask_unless_given(implied ? mode_word(Mode::RemoteAi) : flags.mode,
                   "Game (local-AI, wait-human, local-vs-remote-AI)", "local-AI", input,
                   [&](const std::string& answer) { request.mode = to_mode(answer); });
  if (request.mode == Mode::RemoteAi) {
    ask_unless_given(flags.remote, "The other server (HOST:PORT)", "", input,
                     [&](const std::string& answer) { request.remote = to_remote(answer); });
  } else if (!flags.remote.empty()) {
    throw Error(Error::Invalid, "--remote is only for --mode local-vs-remote-AI");
  }
  const bool worth_asking =
      request.mode != Mode::WaitHuman && (at_terminal() || flags.mode.empty());
  if (worth_asking || !flags.difficulty.empty()) {
    ask_unless_given(
        flags.difficulty, "Difficulty (easy, medium, hard, adaptive)", "medium", input,
        [&](const std::string& answer) { request.difficulty = to_difficulty(answer); });
  }
  if (request.difficulty == adaptive_difficulty || !flags.name.empty()) {
    ask_unless_given(flags.name, "Your name", "", input,
                     [&](const std::string& answer) { request.name = to_name(answer); });
    request.name_key = printable(flags.key);
  }
  return setup;
}

}  // namespace arbiter::course
