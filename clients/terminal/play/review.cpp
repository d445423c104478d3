#include "terminal/play/review.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <arbiter/text.hpp>
#include <arbiter/v1/game_service.pb.h>

#include "terminal/play/game_setup.hpp"
#include "terminal/play/wording.hpp"

namespace arbiter::play {
namespace {

constexpr std::size_t max_mistakes = 5;
constexpr double smallest_mistake = 0.25;  // in some games a win is worth 1
constexpr int graph_rows = 3;              // on each side of the axis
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

std::vector<int> seats_to_review(const v1::GameView& game, const std::string& name) {
  std::vector<int> seats;
  const auto try_those = [&](const auto& fits) {
    if (!seats.empty()) return;
    for (int seat = 0; seat < game.seats_size(); ++seat) {
      if (fits(game.seats(seat))) seats.push_back(seat);
    }
  };
  try_those([&](const v1::SeatView& seat) { return lower_case(seat.name()) == lower_case(name); });
  try_those([&](const v1::SeatView& seat) { return lower_case(seat.role()) == lower_case(name); });
  try_those([](const v1::SeatView& seat) { return seat.kind() == v1::SEAT_KIND_PERSON; });
  try_those([](const v1::SeatView& /*seat*/) { return true; });
  return seats;
}

}  // namespace

Review::Review(const Context& context, std::int64_t game_id, const std::string& name)
    : context_(context),
      game_(fetch_view(context, game_id, {})),
      unit_(game_type(context, game_).unit()),
      seats_(seats_to_review(game_, name)) {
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

std::vector<int> Review::mistakes() const {
  std::vector<int> worst;
  for (int index = 0; index < std::ssize(turns_); ++index) {
    const Turn& turn = turns_[index];
    const bool is_own = std::ranges::count(seats_, turn.seat()) > 0 &&
                        game_.moves(turn.move_count()).source() != v1::MOVE_SOURCE_OPENING;
    if (is_own && turn.loss() >= smallest_mistake) worst.push_back(index);
  }
  std::ranges::stable_sort(worst, std::greater{}, [&](int index) { return turns_[index].loss(); });
  worst.resize(std::min(worst.size(), max_mistakes));
  return worst;
}

std::string Review::describe(const Turn& turn) const {
  const std::string name = name_of(game_, turn.seat());
  const bool is_shared = game_.seats_size() > 1 && name_of(game_, 0) == name_of(game_, 1);
  const std::string start =
      fmt::format("Move {}: {}'s {}", turn.move_count() + 1,
                  is_shared ? game_.seats(turn.seat()).role() : name, turn.played());
  if (turn.loss() < smallest_mistake) return start + " was as good as any.";
  const double cost = turn.loss() < 1 ? std::round(10 * turn.loss()) / 10 : std::round(turn.loss());
  const std::string unit =
      cost == 1 && unit_.ends_with('s') ? unit_.substr(0, unit_.size() - 1) : unit_;
  return fmt::format("{} cost {} {}; {} was better.", start, cost, unit, turn.scores(0).move());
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
    leads.back() = turn.seat() == seats_.front() ? after : -after;
  }
  leads.resize(bars, complete() && !leads.empty() ? leads.back() : 0);

  std::string marks(width, ' ');
  const std::vector<int> worst = mistakes();
  for (auto rank = std::ssize(worst); rank > 0; --rank) {
    marks.at(graph_margin + bar_of(worst[rank - 1])) = static_cast<char>('0' + rank);
  }
  if (marked >= 0) marks.at(graph_margin + bar_of(marked)) = '^';

  std::vector<std::string> rows = draw_graph(leads, fine);
  rows.insert(rows.begin(), "Expected lead of " + name_of(game_, seats_.front()) + ", in " + unit_);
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
