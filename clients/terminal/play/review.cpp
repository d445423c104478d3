#include "terminal/play/review.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <arbiter/v1/game_service.pb.h>

#include "terminal/play/wording.hpp"

namespace arbiter::play {
namespace {

constexpr std::size_t max_mistakes = 5;
constexpr double smallest_mistake = 1;
constexpr int graph_rows = 3;  // on each side of the axis
constexpr int graph_margin = 4;

v1::GameView fetch_view(const Context& context, std::int64_t game_id, std::optional<int> moves) {
  v1::GetGameRequest request;
  request.set_game_id(game_id);
  request.set_with_scene(true);
  if (moves) request.set_move_count(*moves);
  return context.referee.call<v1::GetGameResponse>(request).game();
}

// The part in one row of a bar that reaches `height` rows beyond that row's start.
std::string_view bar_part(double height, bool above, bool fine) {
  if (height > 0.75) return fine ? "█" : "#";
  if (height <= 0.25) return " ";
  if (above) return fine ? "▄" : ".";
  return fine ? "▀" : "'";
}

}  // namespace

Review::Review(const Context& context, std::int64_t game_id)
    : context_(context), game_(fetch_view(context, game_id, {})) {
  while (!is_reviewed(seat_)) ++seat_;
  v1::ReviewGameRequest request;
  request.set_game_id(game_id);
  queue_.follow(context.referee, request);
}

void Review::gather(std::chrono::milliseconds timeout) {
  for (auto turn = queue_.next(timeout); turn; turn = queue_.next({})) {
    if (!turn->scores().empty() && !turn->played().empty()) turns_.push_back(std::move(*turn));
  }
}

v1::GameView Review::position(const Turn& turn) const {
  return fetch_view(context_, game_.id(), turn.move_count());
}

// The people's seats, or every seat in a game between programs.
bool Review::is_reviewed(int seat) const {
  const auto is_person = [](const auto& holder) { return holder.kind() == v1::SEAT_KIND_PERSON; };
  return is_person(game_.seats(seat)) || std::ranges::none_of(game_.seats(), is_person);
}

std::vector<int> Review::mistakes() const {
  std::vector<int> worst;
  for (int index = 0; index < std::ssize(turns_); ++index) {
    const Turn& turn = turns_[index];
    if (is_reviewed(turn.seat()) && turn.loss() >= smallest_mistake) worst.push_back(index);
  }
  std::ranges::stable_sort(worst, std::greater{}, [&](int index) { return turns_[index].loss(); });
  worst.resize(std::min(worst.size(), max_mistakes));
  return worst;
}

std::string Review::describe(const Turn& turn) {
  const std::string start = fmt::format("Move {}: {}", turn.move_count() + 1, turn.played());
  if (turn.loss() < smallest_mistake) return start + " was as good as any.";
  return fmt::format("{} cost {:.0f}; {} was better.", start, turn.loss(), turn.scores(0).move());
}

std::vector<std::string> Review::graph(int width, bool fine, int marked) const {
  const int moves = std::max(game_.moves_size(), 1);
  const int bars = width - graph_margin;
  const auto bar_of = [&](int index) { return turns_[index].move_count() * bars / moves; };
  std::vector<double> leads;
  for (int index = 0; index < std::ssize(turns_); ++index) {
    const Turn& turn = turns_[index];
    const double after = turn.scores(0).score() - turn.loss();
    leads.resize(bar_of(index) + 1, leads.empty() ? 0 : leads.back());
    leads.back() = turn.seat() == seat_ ? after : -after;
  }
  leads.resize(bars, complete() && !leads.empty() ? leads.back() : 0);

  std::string marks(width, ' ');
  const std::vector<int> worst = mistakes();
  for (auto rank = std::ssize(worst); rank > 0; --rank) {
    marks.at(graph_margin + bar_of(worst[rank - 1])) = static_cast<char>('0' + rank);
  }
  if (marked >= 0) marks.at(graph_margin + bar_of(marked)) = '^';

  std::vector<std::string> rows = draw_graph(leads, fine);
  rows.insert(rows.begin(), "Expected lead of " + name_of(game_, seat_));
  rows.push_back(marks);
  return rows;
}

std::vector<std::string> draw_graph(const std::vector<double>& values, bool fine) {
  double top = 2 * graph_rows;
  for (const double value : values) top = std::max(top, std::ceil(std::abs(value)));
  std::vector<std::string> rows;
  for (int row = graph_rows; row >= -graph_rows; --row) {
    const int side = row > 0 ? 1 : -1;
    std::string text = row == 0 ? "0 " : "";
    if (std::abs(row) == graph_rows) text = fmt::format("{:+.0f} ", side * top);
    text = fmt::format("{:>{}}", text, graph_margin);
    for (const double value : values) {
      const double height = side * value / top * graph_rows - (std::abs(row) - 1);
      const std::string_view axis = fine ? "─" : "-";
      text += row == 0 ? axis : bar_part(height, row > 0, fine);
    }
    rows.push_back(text);
  }
  return rows;
}

}  // namespace arbiter::play
