#include "course/program/sitting.hpp"

#include <algorithm>

#include "course/drawing.hpp"

namespace arbiter::course {

Sitting::Sitting(Setup setup)
    : setup_(std::move(setup)),
      link_(setup_.server, setup_.wishes, Clock::now() + setup_.timeout),
      patience_(Clock::now() + setup_.timeout) {}

bool Sitting::wait(int other, Instant deadline) {
  constexpr std::chrono::seconds time_for_last_words(1);
  const bool server_is_due = setup_.wishes.mode != Mode::WaitHuman && !client().our_turn();
  if (!over_) deadline = std::min({deadline, last_words_by_, server_is_due ? patience_ : never});
  const bool ready = link_.exchange(deadline, plain_poll, other);
  const Instant now = Clock::now();
  if (client().settled() != settled_) patience_ = now + setup_.timeout;
  settled_ = client().settled();
  if (client().finished() || client().failure()) {
    last_words_by_ = std::min(last_words_by_, now + time_for_last_words);
  } else if (server_is_due && !over_ && now >= patience_) {
    timed_out_ = true;
  }
  over_ = over_ || timed_out_ || !link_.is_open() || now >= last_words_by_;
  return ready;
}

std::optional<std::string> Sitting::play(const std::string& text) {
  const auto square = Square::parse(text);
  if (!square) return quote(text) + " is not a square from a1 to h8.";
  if (over_ || !client().our_turn()) return "It is not your turn.";
  const Game& game = client().game();
  if (!game.legal_moves().contains(*square)) {
    return to_string(*square) + (game.board().at(*square) ? " is taken." : " flips nothing.");
  }
  client().play(*square);
  patience_ = Clock::now() + setup_.timeout;
  return std::nullopt;
}

// The link says `abort` as it closes.
void Sitting::resign() {
  left_ = !over_ && !client().finished() && !client().failure();
  over_ = true;
}

void Sitting::quit() {
  if (!setup_.wishes.name.empty()) link_.hang_up();
  resign();
}

std::string Sitting::ending() {
  const Game& game = client().game();
  if (client().finished()) {
    return "Game over: " + verdict(game.leader()) + ". " + disc_counts(game) + ".";
  }
  if (left_) return "You left the game. " + disc_counts(game) + ".";
  const auto trouble = problem();
  return trouble ? "No result: " + *trouble : client().last_comment();
}

void Sitting::check() {
  if (const auto trouble = problem()) throw Error(Error::Failed, *trouble);
}

std::optional<std::string> Sitting::problem() {
  const std::string server = "the server at " + printable(to_string(setup_.server));
  if (timed_out_) {
    return server + " did not answer within " + std::to_string(setup_.timeout.count()) + " seconds";
  }
  const auto& failure = client().failure();
  const std::string& comment = client().last_comment();
  if (!failure || (!link_.is_open() && comment.starts_with("Game over"))) return std::nullopt;
  return server + " " + failure->reason + (comment.empty() ? "" : ": " + comment);
}

}  // namespace arbiter::course
