#include "course/program/user_session.hpp"

#include <algorithm>

#include "course/drawing.hpp"

namespace arbiter::course {

UserSession::UserSession(Setup setup)
    : setup_(std::move(setup)),
      connection_(setup_.server, setup_.request, Clock::now() + setup_.timeout),
      answer_deadline_(Clock::now() + setup_.timeout) {}

bool UserSession::wait(int other, Instant deadline) {
  constexpr std::chrono::seconds time_for_closing_comments(1);
  const bool server_is_due = setup_.request.mode != Mode::WaitHuman && !client().our_turn();
  if (!over_) deadline = std::min({deadline, close_by_, server_is_due ? answer_deadline_ : never});
  const bool ready = connection_.exchange(deadline, plain_poll, other);
  const Instant now = Clock::now();
  if (client().confirmed() != confirmed_) answer_deadline_ = now + setup_.timeout;
  confirmed_ = client().confirmed();
  if (client().finished() || client().failure()) {
    close_by_ = std::min(close_by_, now + time_for_closing_comments);
  } else if (server_is_due && !over_ && now >= answer_deadline_) {
    timed_out_ = true;
  }
  over_ = over_ || timed_out_ || !connection_.is_open() || now >= close_by_;
  return ready;
}

std::optional<std::string> UserSession::execute(const Command& command, const std::string& typed) {
  const Command::Kind kind = command.kind;
  if (kind == Command::DisplayOn || kind == Command::DisplayOff || kind == Command::DisplayToggle) {
    shows_board_ = kind == Command::DisplayToggle ? !shows_board_ : kind == Command::DisplayOn;
    return std::nullopt;
  }
  const bool for_the_ai =
      kind == Command::ChooseDifficulty || kind == Command::Undo || kind == Command::Redo;
  if (!for_the_ai && kind != Command::Move) {
    return quote(typed) + " is not a square from a1 to h8, or a command. Type help.";
  }
  if (for_the_ai && setup_.request.mode != Mode::LocalAi)
    return "That is only for your own game against an AI.";
  if (over_ || !client().our_turn()) return "It is not your turn.";
  answer_deadline_ = Clock::now() + setup_.timeout;
  if (kind == Command::Move) return play(command.square);
  if (kind == Command::Undo && !client().can_undo()) return "There is no move to take back.";
  if (kind == Command::Redo && !client().can_redo()) return "There is no move to replay.";
  asked_ = command;
  client().ask(command, Clock::now());
  return std::nullopt;
}

std::optional<std::string> UserSession::play(Square square) {
  const Game& game = client().game();
  if (!game.legal_moves().contains(square)) {
    return to_string(square) + (game.board().at(square) ? " is taken." : " flips nothing.");
  }
  client().play(square, Clock::now());
  return std::nullopt;
}

std::optional<Response> UserSession::take_response() {
  const auto answer = client().take_answer();
  if (!answer) return std::nullopt;
  if (answer == Client::Answer::Refused) return Response{false, "The server refused that."};
  if (answer == Client::Answer::Unanswered)
    return Response{false, "The server did not answer that."};
  if (asked_.kind == Command::Undo) return Response{true, "Taken back."};
  if (asked_.kind == Command::Redo) return Response{true, "Replayed."};
  if (client().can_undo() || client().can_redo()) {
    return Response{true, "The server accepted that, but may keep the AI that it began with."};
  }
  setup_.request.difficulty = asked_.difficulty;
  return Response{true, "The AI is now " + asked_.difficulty + "."};
}

// The connection says `abort` as it closes.
void UserSession::resign() {
  left_ = !over_ && !client().finished() && !client().failure();
  over_ = true;
}

void UserSession::quit() {
  if (!setup_.request.name.empty()) connection_.hang_up();
  resign();
}

std::string UserSession::ending() {
  const Game& game = client().game();
  if (client().finished()) {
    return "Game over: " + verdict(game.leader()) + ". " + disc_counts(game) + ".";
  }
  if (left_) return "You left the game. " + disc_counts(game) + ".";
  const auto trouble = problem();
  return trouble ? "No result: " + *trouble : client().last_comment();
}

void UserSession::check() {
  if (const auto trouble = problem()) throw Error(Error::Failed, *trouble);
}

std::optional<std::string> UserSession::problem() {
  const std::string server = "the server at " + printable(to_string(setup_.server));
  if (timed_out_) {
    return server + " did not answer within " + std::to_string(setup_.timeout.count()) +
           " seconds" + client().not_understood();
  }
  const auto& failure = client().failure();
  const std::string& comment = client().last_comment();
  if (!failure || (!connection_.is_open() && comment.starts_with("Game over"))) return std::nullopt;
  return server + " " + failure->reason + (comment.empty() ? "" : ": " + comment);
}

}  // namespace arbiter::course
