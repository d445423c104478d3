#include "tournament/swiss_pairing.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <numeric>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/max_cardinality_matching.hpp>

namespace arbiter::tournament {
namespace {

using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS>;
using Place = Graph::vertex_descriptor;

// What a pair must avoid. Each level is tried only if the one before leaves someone unpaired.
enum class Strictness { RepeatsAndSeats, Repeats, Nothing };

// A matching of places in the standings. In an odd field the bye takes one more place, the last.
class Pairer {
 public:
  explicit Pairer(std::span<const SwissPlayer> players)
      : players_(players), order_(players.size()), places_(players.size() + players.size() % 2) {
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, std::greater{}, [&](int i) { return players[i].half_points; });
  }

  SwissRound pair() {
    mates_.assign(places_, free_);
    for (const auto level :
         {Strictness::RepeatsAndSeats, Strictness::Repeats, Strictness::Nothing}) {
      strictness_ = level;
      pair_from_the_top();
      if (!complete()) repair();
      if (complete()) break;
    }
    return round();
  }

 private:
  [[nodiscard]] const SwissPlayer& at(Place place) const { return players_[order_[place]]; }
  [[nodiscard]] bool is_bye(Place place) const { return place == order_.size(); }
  [[nodiscard]] bool complete() const { return std::ranges::count(mates_, free_) == 0; }

  [[nodiscard]] bool allowed(Place upper, Place lower) const {
    if (is_bye(lower)) {
      return !at(upper).had_bye || std::ranges::all_of(players_, &SwissPlayer::had_bye);
    }
    if (strictness_ == Strictness::Nothing) return true;
    const bool seats_clash =
        at(upper).seat_balance == at(lower).seat_balance && std::abs(at(upper).seat_balance) >= 2;
    if (strictness_ == Strictness::RepeatsAndSeats && seats_clash) return false;
    return !at(upper).opponents.contains(order_[lower]);
  }

  void match(Place one, Place other) {
    mates_[one] = other;
    mates_[other] = one;
  }

  // The nearest in score, and of those one who is due the other seat.
  [[nodiscard]] Place best_opponent(Place upper) const {
    const auto fit = [&](Place lower) {
      return std::pair(at(lower).half_points,
                       -std::abs(at(upper).seat_balance + at(lower).seat_balance));
    };
    Place best = free_;
    for (Place lower = upper + 1; lower < order_.size(); ++lower) {
      if (mates_[lower] != free_ || !allowed(upper, lower)) continue;
      if (best == free_ || fit(lower) > fit(best)) best = lower;
    }
    return best;
  }

  void pair_from_the_top() {
    const Place last = places_ - 1;
    for (Place place = last; is_bye(last) && mates_[last] == free_;) {
      if (allowed(--place, last)) match(place, last);
    }
    for (Place upper = 0; upper < order_.size(); ++upper) {
      const Place lower = mates_[upper] == free_ ? best_opponent(upper) : free_;
      if (lower != free_) match(upper, lower);
    }
  }

  // Edmonds's algorithm rearranges pairs until as many as can be are matched.
  void repair() {
    Graph graph(places_);
    for (Place gap = 1; gap < places_; ++gap) {
      for (Place upper = 0; upper + gap < places_; ++upper) {
        if (allowed(upper, upper + gap)) boost::add_edge(upper, upper + gap, graph);
      }
    }
    boost::edmonds_augmenting_path_finder finder(graph, mates_.data(),
                                                 boost::get(boost::vertex_index, graph));
    while (finder.augment_matching()) finder.get_current_matching(mates_.data());
  }

  [[nodiscard]] SwissRound round() const {
    SwissRound round;
    for (Place upper = 0; upper < order_.size(); ++upper) {
      const Place lower = mates_[upper];
      if (is_bye(lower)) round.bye = order_[upper];
      if (is_bye(lower) || lower < upper) continue;
      const int lead = at(upper).seat_balance - at(lower).seat_balance;
      const bool upper_first = lead == 0 ? round.pairs.size() % 2 == 0 : lead < 0;
      round.pairs.emplace_back(order_[upper_first ? upper : lower],
                               order_[upper_first ? lower : upper]);
    }
    return round;
  }

  std::span<const SwissPlayer> players_;
  std::vector<int> order_;
  std::size_t places_;
  Place free_ = Graph::null_vertex();
  Strictness strictness_{};
  std::vector<Place> mates_;
};

// By the circle method: all but one place turn around a table, and each meets the one opposite.
SwissRound circle_round(std::span<const SwissPlayer> players, int turn) {
  const int size = static_cast<int>(players.size());
  const int circle = size - 1 + size % 2;
  SwissRound round;
  if (size == circle) {
    round.bye = turn;
  } else {
    round.pairs.emplace_back(turn, circle);
  }
  for (int gap = 1; 2 * gap < circle; ++gap) {
    round.pairs.emplace_back((turn + gap) % circle, (turn + circle - gap) % circle);
  }
  for (auto& [first, second] : round.pairs) {
    if (players[first].seat_balance > players[second].seat_balance) std::swap(first, second);
  }
  return round;
}

// Less is better: first for the seats, then for the scores.
std::pair<int, double> misfit(const SwissRound& round, std::span<const SwissPlayer> players) {
  std::pair<int, double> sum;
  for (const auto& [first, second] : round.pairs) {
    sum.first += int{players[first].seat_balance >= 2} + int{players[second].seat_balance <= -2};
    sum.second += std::pow(players[first].half_points - players[second].half_points, 2);
  }
  return sum;
}

}  // namespace

SwissRound pair_swiss(std::span<const SwissPlayer> players) { return Pairer(players).pair(); }

SwissRound pair_from_round_robin(std::span<const SwissPlayer> players) {
  std::vector<SwissRound> unplayed;
  for (int turn = 0; turn < std::ssize(players) - 1 + std::ssize(players) % 2; ++turn) {
    SwissRound round = circle_round(players, turn);
    const auto [first, second] = round.pairs.front();
    if (!players[first].opponents.contains(second)) unplayed.push_back(std::move(round));
  }
  return std::ranges::min(unplayed, {},
                          [&](const SwissRound& round) { return misfit(round, players); });
}

}  // namespace arbiter::tournament
