// Play off a terminal. A line is read only when it is the person's turn, so all of the input may
// arrive at once.
#include <cstdio>

#include <fmt/core.h>

#include <arbiter/text.hpp>

#include "messages/scene_text.hpp"
#include "terminal/play/commands.hpp"
#include "terminal/play/line_reader.hpp"
#include "terminal/play/review.hpp"
#include "terminal/play/sitting.hpp"
#include "terminal/play/wording.hpp"

namespace arbiter::play {
namespace {

constexpr std::chrono::milliseconds glance(100);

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

// Every update has its news told, but only one that waits for the person is drawn.
void tell_update(const Sitting& sitting, std::string& last_news) {
  const v1::Scene& scene = sitting.view().scene();
  if (scene.news() != last_news) say_any(scene.news());
  last_news = scene.news();
  if (!sitting.our_turn() && !sitting.over()) return;
  say("\n" + draw_text(scene));
  for (int seat = 0; seat < sitting.view().seats_size(); ++seat) say(seat_line(sitting, seat));
  if (!sitting.over()) say_any(join(record_lines(sitting), ". "));
  say(turn_line(sitting));
  say_any(scene.line());
}

// False once the person wants to stop.
bool answer_line(Sitting& sitting, LineReader& input) {
  const auto line = input.read(glance);
  if (!line) return !input.exhausted();
  const Reply reply = obey(sitting, *line);
  if (reply.kind == Reply::Help) say_all(help_lines(sitting));
  say_any(reply.kind == Reply::Refused ? "Refused: " + reply.text : reply.text);
  return reply.kind != Reply::Quit;
}

void play_game_in_lines(const Client& client, Seating seating, LineReader& input) {
  Sitting sitting(client, std::move(seating));
  say(title_of(sitting.type(), sitting.view()) + ". Type help for the rules and the commands.");
  std::string last_news;
  tell_update(sitting, last_news);
  while (!sitting.over() && !client.stop.stop_requested()) {
    if (sitting.advance(sitting.our_turn() ? glance.zero() : glance)) {
      tell_update(sitting, last_news);
    } else if (sitting.our_turn() && !answer_line(sitting, input)) {
      break;
    }
  }
  if (!sitting.over()) return say_any(sitting.leave());
  say_any(join(record_lines(sitting), ". "));
  say_all(level_lines(sitting));
  if (sitting.type().has_analysis()) {
    say(fmt::format("Review it with: {} --review {}", client.command, sitting.view().id()));
  }
}

// The game in which to try a position again, if the person asks for one.
std::optional<Seating> review_in_lines(const Client& client, const Wishes& wishes,
                                       LineReader& input) {
  const std::int64_t id = game_to_review(client, wishes);
  Review review(client, id);
  while (!review.complete()) {
    if (client.stop.stop_requested()) return std::nullopt;
    review.gather(glance);
  }
  say_all(review.graph(64, false));
  const std::vector<int> mistakes = review.mistakes();
  say(mistakes.empty() ? "No mistakes were found." : "The worst mistakes:");
  if (mistakes.empty()) return std::nullopt;
  for (std::size_t rank = 0; rank < mistakes.size(); ++rank) {
    say(fmt::format("{}. {}", rank + 1, Review::describe(review.turns()[mistakes[rank]])));
  }
  say("To try one of these positions again, type its number.");
  while (!input.exhausted() && !client.stop.stop_requested()) {
    const std::string line = lower_case(trim(input.read(glance).value_or("")));
    if (line == "quit" || line == "exit") break;
    const auto rank = parse_number<std::size_t>(line).value_or(0);
    if (rank >= 1 && rank <= mistakes.size()) {
      const Review::Turn& turn = review.turns()[mistakes[rank - 1]];
      return sit_in(client, wishes, id, turn.move_count(), turn.seat());
    }
    if (!line.empty()) say(fmt::format("Refused: type 1 to {}, or quit", mistakes.size()));
  }
  return std::nullopt;
}

}  // namespace

void play_in_lines(const Client& client, const Wishes& wishes) {
  LineReader input;
  const std::optional<Seating> seating =
      wishes.review ? review_in_lines(client, wishes, input) : sit_down(client, wishes);
  if (seating) play_game_in_lines(client, *seating, input);
}

}  // namespace arbiter::play
