// Plays in plain lines. A line is read only when it is the person's turn, so all of the input may
// arrive at once.
#include <cstdio>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "messages/scene_text.hpp"
#include "terminal/play/commands.hpp"
#include "terminal/play/game_session.hpp"
#include "terminal/play/review.hpp"
#include "terminal/play/wording.hpp"
#include "terminal/standard_input.hpp"

namespace arbiter::play {
namespace {

using terminal::StandardInput;

constexpr std::chrono::milliseconds poll_interval(100);

// Nothing if no whole line comes soon.
std::optional<std::string> read_line(StandardInput& input) {
  if (input.lines().empty()) input.read(poll_interval);
  if (input.lines().empty()) return std::nullopt;
  std::string line = std::move(input.lines().front());
  input.lines().pop_front();
  if (line.size() <= StandardInput::max_line_bytes) return line;
  throw Error(Error::OverLimit,
              fmt::format("a line of input is over {} bytes", StandardInput::max_line_bytes));
}

void say(std::string_view line) {
  std::puts(printable(line, "\n").c_str());
  std::fflush(stdout);
}

void say_any(std::string_view line) {
  if (!line.empty()) say(line);
}

void say_all(const std::vector<std::string>& lines) {
  for (const std::string& line : lines) say(line);
}

// Prints the news of every update, and draws the scene only at the end of a round and when the
// person is to move. What is printed stays, so a pause needs no answer.
void tell_update(GameSession& session, std::string& last_news) {
  for (; session.pause() != nullptr; session.end_pause()) {
    say("\n" + draw_text(session.scene()) + session.scene().news());
  }
  const v1::Scene& scene = session.view().scene();
  if (scene.news() != last_news) say_any(scene.news());
  last_news = scene.news();
  if (!session.our_turn() && !session.over()) return;
  say("\n" + draw_text(scene));
  for (int seat = 0; seat < session.view().seats_size(); ++seat) say(seat_line(session, seat));
  if (!session.over()) say_any(join(record_lines(session), ". "));
  say(turn_line(session));
  say_any(scene.line());
}

// False once the person wants to stop.
bool answer_line(GameSession& session, StandardInput& input) {
  const auto line = read_line(input);
  if (!line) return !input.exhausted();
  const Reply reply = execute(session, *line);
  if (reply.kind == Reply::Help) say_all(help_lines(session));
  say_any(reply.kind == Reply::Refused ? "Refused: " + reply.text : reply.text);
  return reply.kind != Reply::Quit;
}

void play_game_in_lines(const Context& context, LocalSeats seats, StandardInput& input) {
  GameSession session(context, std::move(seats));
  say(title_of(session.type(), session.view()) + ". Type help for the rules and the commands.");
  std::string last_news;
  tell_update(session, last_news);
  while (!session.over() && !context.stop.stop_requested()) {
    if (session.advance(session.our_turn() ? poll_interval.zero() : poll_interval)) {
      tell_update(session, last_news);
    } else if (session.our_turn() && !answer_line(session, input)) {
      break;
    }
  }
  if (!session.over()) return say_any(session.leave());
  say_any(join(record_lines(session), ". "));
  say_all(level_lines(session));
  if (session.type().has_analysis()) {
    say(fmt::format("Review it with: {} --review {}", context.command, session.view().id()));
  }
}

// The game in which to try a position again, if the person asks for one.
std::optional<LocalSeats> review_in_lines(const Context& context, const PlayOptions& wanted,
                                          StandardInput& input) {
  const std::int64_t id = game_to_review(context, wanted);
  Review review(context, id, wanted.name);
  while (!review.complete()) {
    if (context.stop.stop_requested()) return std::nullopt;
    review.gather(poll_interval);
  }
  say_all(review.graph(64, false));
  const std::vector<int> mistakes = review.mistakes();
  say(mistakes.empty() ? "No mistakes were found." : "The worst mistakes:");
  if (mistakes.empty()) return std::nullopt;
  for (std::size_t rank = 0; rank < mistakes.size(); ++rank) {
    say(fmt::format("{}. {}", rank + 1, review.describe(review.turns()[mistakes[rank]])));
  }
  say("To try one of these positions again, type its number.");
  while (!input.exhausted() && !context.stop.stop_requested()) {
    const std::string line = lower_case(trim(read_line(input).value_or("")));
    if (line == "quit" || line == "exit") break;
    const auto rank = parse_number<std::size_t>(line).value_or(0);
    if (rank >= 1 && rank <= mistakes.size()) {
      const Review::Turn& turn = review.turns()[mistakes[rank - 1]];
      if (turn.move_count() > 0) {
        return start_from_position(context, wanted, id, turn.move_count(), turn.seat());
      }
      say("Refused: that is the first move, so start a new game");
    } else if (!line.empty()) {
      say(fmt::format("Refused: type 1 to {}, or quit", mistakes.size()));
    }
  }
  return std::nullopt;
}

}  // namespace

void play_in_lines(const Context& context, const PlayOptions& wanted) {
  StandardInput input;
  const std::optional<LocalSeats> seats =
      wanted.review ? review_in_lines(context, wanted, input) : open_game(context, wanted);
  if (seats) play_game_in_lines(context, *seats, input);
}

}  // namespace arbiter::play
