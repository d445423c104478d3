#include "tournament/swiss_pairing.hpp"

#include <algorithm>
#include <compare>
#include <cstddef>
#include <functional>
#include <tuple>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/max_cardinality_matching.hpp>

namespace arbiter::tournament {
namespace {

using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS>;
using Vertex = Graph::vertex_descriptor;

// 1 if the rules require the first seat, -1 if the second, and 0 if either will do.
int required_seat(const SwissHistory& player) {
  return int{std::min(player.seat_balance, player.seat_streak) <= -2} -
         int{std::max(player.seat_balance, player.seat_streak) >= 2};
}

// The higher claim gets the first seat.
auto seat_claim(const SwissHistory& player) {
  return std::tuple(required_seat(player), -player.seat_balance, -player.seat_streak);
}

// Pairs one round. Its vertices are the places in the standings, without the one that has the bye.
class RoundPairer {
 public:
  RoundPairer(const std::vector<SwissHistory>& histories, std::vector<SwissPlace> standings,
              std::optional<int> bye)
      : histories_(histories), places_(std::move(standings)), bye_(bye) {
    std::erase_if(places_, [&](const SwissPlace& place) { return place.player == bye; });
    mates_.assign(places_.size(), unpaired_);
  }

  // Empty only if no pairing keeps the rules.
  std::optional<SwissRound> pair(Random& random) {
    for (Vertex upper = 0; upper < places_.size(); ++upper) {
      if (mates_[upper] != unpaired_) continue;
      mates_[upper] = best_opponent(upper);
      if (mates_[upper] != unpaired_) mates_[mates_[upper]] = upper;
    }
    if (!all_paired()) repair();
    if (!all_paired()) return std::nullopt;
    SwissRound round{.bye = bye_};
    for (Vertex upper = 0; upper < places_.size(); ++upper) {
      const Vertex lower = mates_[upper];
      if (lower < upper) continue;
      const auto claim = seat_claim(at(upper)) <=> seat_claim(at(lower));
      auto& [first, second] =
          round.pairs.emplace_back(places_[upper].player, places_[lower].player);
      if (std::is_eq(claim) ? random.below(2) == 0 : std::is_lt(claim)) std::swap(first, second);
    }
    return round;
  }

 private:
  [[nodiscard]] const SwissHistory& at(Vertex vertex) const {
    return histories_[places_[vertex].player];
  }

  [[nodiscard]] bool all_paired() const { return std::ranges::count(mates_, unpaired_) == 0; }

  [[nodiscard]] bool allowed(Vertex upper, Vertex lower) const {
    return !at(upper).opponents[places_[lower].player] &&
           required_seat(at(upper)) * required_seat(at(lower)) <= 0;
  }

  // The nearest in score, and of those the first who had the other seat last.
  [[nodiscard]] Vertex best_opponent(Vertex upper) const {
    Vertex best = unpaired_;
    for (Vertex lower = upper + 1; lower < places_.size(); ++lower) {
      if (mates_[lower] != unpaired_ || !allowed(upper, lower)) continue;
      if (best != unpaired_ && places_[lower].half_points < places_[best].half_points) break;
      if (at(upper).seat_streak * at(lower).seat_streak <= 0) return lower;
      if (best == unpaired_) best = lower;
    }
    return best;
  }

  // Edmonds's algorithm rearranges pairs until as many as can be are matched.
  void repair() {
    Graph graph(places_.size());
    for (Vertex gap = 1; gap < places_.size(); ++gap) {
      for (Vertex upper = 0; upper + gap < places_.size(); ++upper) {
        if (allowed(upper, upper + gap)) boost::add_edge(upper, upper + gap, graph);
      }
    }
    boost::edmonds_augmenting_path_finder finder(graph, mates_.data(),
                                                 boost::get(boost::vertex_index, graph));
    while (finder.augment_matching()) finder.get_current_matching(mates_.data());
  }

  const std::vector<SwissHistory>& histories_;
  std::vector<SwissPlace> places_;
  std::optional<int> bye_;
  Vertex unpaired_ = Graph::null_vertex();
  std::vector<Vertex> mates_;
};

// Who may have the bye, from the bottom up. In an even field the only choice is nobody.
std::vector<std::optional<int>> bye_choices(const std::vector<SwissHistory>& histories,
                                            const std::vector<SwissPlace>& standings) {
  if (standings.size() % 2 == 0) return {std::nullopt};
  std::vector<std::optional<int>> choices;
  for (const SwissPlace& place : standings) {
    if (!histories[place.player].had_bye) choices.emplace_back(place.player);
  }
  std::ranges::reverse(choices);
  return choices;
}

// A round of Berger's round robin, whose rounds keep the rules if they are played in order. The
// players but one sit in a circle that turns, and each meets the one opposite.
SwissRound berger_round(int players, int turn) {
  const int circle = players - 1 + players % 2;
  SwissRound round;
  if (players == circle) {
    round.bye = turn;
  } else {
    round.pairs.push_back(turn % 2 == 0 ? std::pair(turn, circle) : std::pair(circle, turn));
  }
  for (int gap = 1; gap < circle; gap += 2) {
    round.pairs.emplace_back((turn + gap) % circle, (turn + circle - gap) % circle);
  }
  return round;
}

}  // namespace

SwissPairer::SwissPairer(int players, int rounds, bool seats_matter)
    : histories_(players, {boost::dynamic_bitset<>(players)}),
      seats_matter_(seats_matter),
      failures_left_(1 + 1000 / players) {
  for (int turn = 0; turn < rounds; ++turn) plan_.push_back(berger_round(players, turn));
}

SwissRound SwissPairer::next_round(const std::vector<SwissPlace>& standings) {
  if (auto better = failures_left_ > 0 ? search(standings) : std::nullopt) {
    plan_ = std::move(*better);
  } else {
    --failures_left_;
  }
  SwissRound round = std::move(plan_.front());
  plan_.pop_front();
  note(round, histories_);
  return round;
}

// A plan whose first round suits the standings. The search is bounded, and may find none when
// nearly everyone is to meet everyone.
std::optional<SwissPairer::Plan> SwissPairer::search(const std::vector<SwissPlace>& standings) {
  constexpr int tries_for_each_bye = 100;
  constexpr int tries_in_strict_order = 10;
  trials_left_ = static_cast<int>(3 * plan_.size() + 20'000 / standings.size());
  for (const std::optional<int> bye : bye_choices(histories_, standings)) {
    // Entries with equal scores are paired by lot. Neighbours by tie-break have met much the same
    // opponents, and pairing them would leave the field poorly linked for the ratings.
    std::vector<SwissPlace> order = standings;
    random_.shuffle(order);
    std::ranges::stable_sort(order, std::greater{}, &SwissPlace::half_points);
    for (int tried = 0; tried < tries_for_each_bye && trials_left_ > 0; ++tried) {
      auto round = RoundPairer(histories_, order, bye).pair(random_);
      if (!round) break;
      if (auto plan = complete(std::move(*round))) return plan;
      if (tried < tries_in_strict_order) continue;
      // Stray a little further from the standings with each try.
      const std::size_t place = random_.below(order.size());
      std::swap(order[place].player, order[random_.below(order.size())].player);
    }
  }
  return std::nullopt;
}

// One try at pairing the later rounds, each in a random order.
std::optional<SwissPairer::Plan> SwissPairer::complete(SwissRound first) {
  Histories histories = histories_;
  std::vector<SwissPlace> order(histories.size());
  for (int player = 0; SwissPlace & place : order) place.player = player++;
  Plan plan = {std::move(first)};
  while (plan.size() < plan_.size()) {
    note(plan.back(), histories);
    random_.shuffle(order);
    --trials_left_;
    auto round = RoundPairer(histories, order, bye_choices(histories, order).front()).pair(random_);
    if (!round) return std::nullopt;
    plan.push_back(std::move(*round));
  }
  return plan;
}

void SwissPairer::note(const SwissRound& round, Histories& histories) const {
  const auto note_game = [&](SwissHistory& history, int opponent, int seat) {
    history.opponents.set(opponent);
    if (!seats_matter_) return;
    history.seat_balance += seat;
    history.seat_streak = history.seat_streak * seat > 0 ? history.seat_streak + seat : seat;
  };
  for (const auto& [first, second] : round.pairs) {
    note_game(histories[first], second, 1);
    note_game(histories[second], first, -1);
  }
  if (round.bye) histories[*round.bye].had_bye = true;
}

}  // namespace arbiter::tournament
