#include "terminal/play/commands.hpp"

#include <cstdlib>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "messages/terminal_commands.hpp"
#include "terminal/play/game_session.hpp"
#include "terminal/play/save_file.hpp"
#include "text/shell.hpp"

namespace arbiter::play {
namespace {

// The path was typed in the game, so no shell has expanded it.
std::string with_home_expanded(std::string_view path) {
  const char* home = std::getenv("HOME");
  if (home == nullptr || !path.starts_with("~/")) return std::string(path);
  return home + std::string(path.substr(1));
}

Reply save_game(const GameSession& session, std::string_view name) {
  const v1::GameView& view = session.view();
  if (session.type().has_secrets() || session.type().has_chance()) {
    return {Reply::Done,
            "A file would give away this game's secrets, so it is kept in the referee's store. "
            "Continue it with: " +
                session.resume_command()};
  }
  const std::string file =
      name.empty() ? fmt::format("{}-{}.save", view.game(), view.id()) : with_home_expanded(name);
  v1::GameRecord record = session.record();
  for (v1::SeatRecord& seat : *record.mutable_seats()) seat.clear_log();
  for (v1::MoveRecord& move : *record.mutable_moves()) move.clear_report();
  for (v1::MoveRecord& move : *record.mutable_undone()) move.clear_report();
  write_save(file, record);
  const bool like_an_id = parse_number<std::int64_t>(file).has_value();
  return {Reply::Done, "Saved. Restore it with: " + session.context().command + " --resume " +
                           shell_word(like_an_id || file.starts_with('-') ? "./" + file : file)};
}

Reply give_hint(const GameSession& session) {
  const std::string move = session.hint();
  const bool counted = session.view().level() > 0;
  return {Reply::Hint, "Hint: " + move + (counted ? " (this game will not move your level)" : ""),
          move};
}

Reply carry_out(GameSession& session, std::string_view line) {
  if (line.empty()) return {};
  const auto command = terminal_command(line);
  if (command == TerminalCommand::Quit) return {Reply::Quit};
  if (command == TerminalCommand::Help) return {Reply::Help};
  if (session.over()) return {Reply::Refused, "The game is over."};
  if (const auto first = split(line).front(); terminal_command(first) == TerminalCommand::Save) {
    return save_game(session, trim(line.substr(first.size())));
  }
  if (command == TerminalCommand::Resign) {
    session.resign();
  } else if (command == TerminalCommand::Discard) {
    session.discard();
  } else if (command == TerminalCommand::Undo) {
    session.undo();
    return {Reply::Done, "Taken back."};
  } else if (command == TerminalCommand::Redo) {
    session.redo();
  } else if (!session.our_turn()) {
    return {Reply::Refused, "It is not your turn."};
  } else if (command == TerminalCommand::Hint) {
    return give_hint(session);
  } else {
    session.move(std::string(line));
  }
  return {};
}

}  // namespace

Reply execute(GameSession& session, std::string_view line) {
  try {
    return carry_out(session, trim(line));
  } catch (const Error& error) {
    return {Reply::Refused, error.what()};
  }
}

std::vector<std::string> help_lines(const GameSession& session) {
  return {
      session.type().how_to_play(),
      "",
      "hint          suggest a move; the game then leaves your level alone",
      "undo, redo    take your last move back, at the same price, or play it again",
      "save [FILE]   write the game to a file",
      "resign        give up, which counts as a loss",
      "discard       end the game with no result",
      "quit          stop for now; every move is kept, and --resume continues",
  };
}

}  // namespace arbiter::play
