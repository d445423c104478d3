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

std::optional<std::string> UserSession::play(const std::string& text) {
  const auto square = Square::parse(text);
  if (!square) return quote(text) + " is not a square from a1 to h8.";
  if (over_ || !client().our_turn()) return "It is not your turn.";
  const Game& game = client().game();
  if (!game.legal_moves().contains(*square)) {
    return to_string(*square) + (game.board().at(*square) ? " is taken." : " flips nothing.");
  }
  client().play(*square);
  answer_deadline_ = Clock::now() + setup_.timeout;
  return std::nullopt;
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
    return server + " did not answer within " + std::to_string(setup_.timeout.count()) + " seconds";
  }
  const auto& failure = client().failure();
  const std::string& comment = client().last_comment();
  if (!failure || (!connection_.is_open() && comment.starts_with("Game over"))) return std::nullopt;
  return server + " " + failure->reason + (comment.empty() ? "" : ": " + comment);
}

}  // namespace arbiter::course
