#include "terminal/play/commands.hpp"

#include <cstdlib>

#include <fmt/core.h>

#include <arbiter/text.hpp>

#include "terminal/play/save_file.hpp"
#include "terminal/play/sitting.hpp"

namespace arbiter::play {
namespace {

// No shell has seen what was typed.
std::string with_home_expanded(std::string_view path) {
  const char* home = std::getenv("HOME");
  if (home == nullptr || !path.starts_with("~/")) return std::string(path);
  return home + std::string(path.substr(1));
}

Reply save_game(const Sitting& sitting, std::string_view name) {
  const v1::GameView& view = sitting.view();
  if (sitting.type().has_secrets() || sitting.type().has_chance()) {
    return {Reply::Done,
            "A file would give away this game's secrets, so it is kept in the referee's store. "
            "Continue it with: " +
                sitting.resume_command()};
  }
  const std::string file =
      name.empty() ? fmt::format("{}-{}.save", view.game(), view.id()) : with_home_expanded(name);
  v1::GameRecord record = sitting.record();
  for (v1::SeatRecord& seat : *record.mutable_seats()) seat.clear_log();
  write_save(sitting.client().files, file, record);
  const bool like_an_id = parse_number<std::int64_t>(file).has_value();
  return {Reply::Done, "Saved. Restore it with: " + sitting.client().command + " --resume " +
                           quote(like_an_id ? "./" + file : file)};
}

Reply give_hint(const Sitting& sitting) {
  const std::string move = sitting.hint();
  const bool counted = sitting.view().level() > 0;
  return {Reply::Hint, "Hint: " + move + (counted ? " (this game will not move your level)" : ""),
          move};
}

Reply carry_out(Sitting& sitting, std::string_view line) {
  const std::string command = lower_case(line);
  if (command == "quit" || command == "exit") return {Reply::Quit};
  if (command == "help" || command == "?") return {Reply::Help};
  if (command.empty()) return {};
  if (sitting.over()) return {Reply::Refused, "The game is over."};
  if (split(command).front() == "save") return save_game(sitting, trim(line.substr(4)));
  if (command == "resign") {
    sitting.resign();
  } else if (command == "undo") {
    sitting.undo();
    return {Reply::Done, "Taken back."};
  } else if (command == "redo") {
    sitting.redo();
  } else if (!sitting.our_turn()) {
    return {Reply::Refused, "It is not your turn."};
  } else if (command == "hint") {
    return give_hint(sitting);
  } else {
    sitting.move(std::string(line));
  }
  return {};
}

}  // namespace

Reply obey(Sitting& sitting, std::string_view line) {
  try {
    return carry_out(sitting, trim(line));
  } catch (const Error& error) {
    return {Reply::Refused, error.what()};
  }
}

std::vector<std::string> help_lines(const Sitting& sitting) {
  return {
      sitting.type().how_to_play(),
      "",
      "hint          suggest a move; the game then leaves your level alone",
      "undo, redo    take your last move back, at the same price, or play it again",
      "save [FILE]   write the game to a file",
      "resign        give up, which counts as a loss",
      "quit          stop for now; every move is kept, and --resume continues",
  };
}

}  // namespace arbiter::play
