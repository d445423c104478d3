#include "gateway/response_writer.hpp"

#include <algorithm>

#include <arbiter/text.hpp>

#include "course/drawing.hpp"

namespace arbiter::gateway {
namespace {

constexpr std::string_view help_text =
    R"(local-AI                      play this server's AI
wait-human                    play the next person who asks the same
local-vs-remote-AI HOST PORT  watch this server's AI play another server
easy, medium, hard            how well the AI plays
name NAME                     keep a record of your wins and losses
claim NAME                    the same, and get a key that reserves the name
key KEY                       before `name`, for a name that you have claimed
adaptive                      with a name: an AI that follows your level
plugins                       list the AIs that are installed
opponent NAME                 play one of those
display-on, display-off       show the board after each move, or do not
a column and a row            place a disc: a letter a to h, a digit 1 to 8
undo, redo                    against the AI: take a move back, or replay it
abort                         give up and leave
HUMAN-AI, AI-AI, DISPLAY and EXIT of the 2013 dialect work too.)";

std::string cause(const Ending& ending) {
  const std::string loser = ending.winner ? to_string(opposite(*ending.winner)) : "a player";
  const std::string so = ", so " + course::verdict(ending.winner);
  switch (ending.kind) {
    case Ending::Finished:
      return course::verdict(ending.winner);
    case Ending::Resigned:
      return loser + " resigned or left" + so;
    case Ending::Timeout:
      return loser + " ran out of time" + so;
    case Ending::Illegal:
      return loser + " broke the rules" + so;
    case Ending::Crash:
      return loser + " could not go on" + so;
    case Ending::Aborted:
      return "aborted, with no winner";
    case Ending::Void:
      return "the referee failed, and there is no winner";
    case Ending::Suspended:
      break;
  }
  return "the referee has suspended it";
}

}  // namespace

std::string comment_line(std::string_view text) {
  std::string safe = printable(text);
  std::ranges::replace_if(safe, [](char c) { return static_cast<unsigned char>(c) > '~'; }, '?');
  return "; " + safe + "\r\n";
}

void ResponseWriter::say(std::string_view word) { outbox_.add(std::string(word) + "\r\n"); }

void ResponseWriter::comment(std::string_view text) {
  if (!text.empty()) outbox_.add(comment_line(text));
}

void ResponseWriter::comment_if_displaying(std::string_view text) {
  if (options_.display) comment(text);
}

void ResponseWriter::show_board() {
  if (!options_.display) return;
  for (const std::string& line : draw_board(game_, options_.dialect)) say(line);
  if (options_.footer.empty()) return;
  std::string state = disc_counts(game_) + ".";
  if (!game_.moves().empty()) {
    state += " The last move flipped " + std::to_string(game_.flipped()) + ".";
  }
  comment(game_.is_over() ? state : to_string(game_.mover()) + " to move. " + state);
  comment(options_.footer);
}

void ResponseWriter::refuse(std::string_view reason) {
  say("ILLEGAL");
  show_board();
  comment(reason);
}

void ResponseWriter::announce(Color color) { say(upper_case(to_string(color))); }

void ResponseWriter::accept_move(Square square) {
  say("OK");
  show_move(square);
}

void ResponseWriter::tell_move(Square square) {
  say(spell(square, options_.move_style));
  show_move(square);
}

void ResponseWriter::show_move(Square square) {
  game_.play(square);
  show_board();
  if (const auto passer = game_.passer())
    comment_if_displaying(to_string(*passer) + " has no move and passes.");
}

void ResponseWriter::tell_ending(const Ending& ending) {
  closing_comment("Game over: " + cause(ending) + ". " + disc_counts(game_) + "." +
                  (ending.detail.empty() ? "" : " " + ending.detail));
}

void ResponseWriter::closing_comment(std::string_view text) {
  std::string safe = printable(text);
  for (std::size_t at = 0; at < safe.size(); ++at) {
    if (Square::parse(safe.substr(at, 2))) safe.insert(at + 1, "-");
  }
  comment(safe);
}

void ResponseWriter::help() {
  for (const std::string_view line : split(help_text, "\n")) comment(line);
}

void ResponseWriter::list(const std::vector<PluginEntry>& plugins) {
  for (const auto& [name, description] : plugins) {
    comment(description.empty() ? name : std::string(name).append(": ").append(description));
  }
  comment("To play one of these, type: opponent NAME");
}

}  // namespace arbiter::gateway
