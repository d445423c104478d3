#include "tree.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace mcts {
namespace {

constexpr std::size_t max_nodes = 1'000'000;  // 48 MB
constexpr double exploration = 0.7;
// A game that random moves have not ended by then is scored as it stands.
constexpr int longest_playout = 2000;

}  // namespace

Tree::Tree(arbiter::GameState state, arbiter::Seat root, arbiter::Random& random)
    : state_(std::move(state)),
      root_(root),
      random_(&random),
      is_alone_(state_.outcome().scores.size() == 1),
      nodes_(1) {}

void Tree::add_playout() {
  arbiter::GameState state = state_;
  path_.assign({&nodes_.front()});
  while (!state.is_over() && (path_.size() == 1 || path_.back()->visits > 0)) {
    Node* next = path_.back()->is_proved ? nullptr : descend(*path_.back(), state);
    if (next == nullptr) break;
    state.apply(*next->move);
    path_.push_back(next);
  }
  Node& leaf = *path_.back();
  const bool ends_here = state.is_over();
  for (int plies = 0; !leaf.is_proved && !state.is_over() && plies < longest_playout; ++plies) {
    state.apply(state.random_move(*random_));
  }

  const double reward = leaf.is_proved ? leaf.reward : reward_of(state.outcome());
  const double lead = leaf.is_proved ? leaf.lead : state.lead(root_);
  if (is_alone_ && nodes_.front().visits == 0) least_reward_ = most_reward_ = reward;
  least_reward_ = std::min(least_reward_, reward);
  most_reward_ = std::max(most_reward_, reward);
  for (Node* node : path_) {
    ++node->visits;
    if (node->is_proved) continue;
    node->reward += (reward - node->reward) / node->visits;
    node->lead += (lead - node->lead) / node->visits;
  }
  leaf.is_proved = leaf.is_proved || ends_here;
  for (auto at = path_.size() - 1; at > 0 && path_[at]->is_proved; --at)
    try_to_prove(*path_[at - 1]);
}

// The child to go on with, or none if the tree has no room for it.
Tree::Node* Tree::descend(Node& node, const arbiter::GameState& state) {
  const bool has_room = nodes_.size() < max_nodes;
  if (state.is_chance()) {
    node.is_chance = true;
    const std::string drawn = state.random_move(*random_);
    // Where chance has very many draws, such as shuffles, few come twice.
    constexpr int max_draws = 256;
    int draws = 0;
    for (Node* child = node.first_child; child != nullptr; child = child->sibling, ++draws) {
      if (*child->move == drawn) return child;
    }
    return has_room && draws < max_draws ? &add_child(node, drawn) : nullptr;
  }
  if (node.first_child == nullptr) {
    if (!has_room) return nullptr;
    node.root_moves = state.seat() == root_;
    std::vector<std::string> moves = state.legal_moves();
    random_->shuffle(moves);
    for (const std::string& move : moves) add_child(node, move);
  }

  const double log_visits = std::log(node.visits + 1.0);
  Node* best = nullptr;
  double best_bound = -1;
  for (Node* child = node.first_child; child != nullptr; child = child->sibling) {
    if (child->visits == 0) return child;
    const double share = share_of(node, *child);
    const bool is_lost = child->is_proved && share == 0;
    const double bound =
        is_lost ? -0.5 : share + exploration * std::sqrt(log_visits / child->visits);
    if (bound <= best_bound) continue;
    best_bound = bound;
    best = child;
  }
  return best;
}

Tree::Node& Tree::add_child(Node& parent, const std::string& move) {
  Node& child = nodes_.emplace_back();
  child.move = &*moves_.insert(move).first;
  child.sibling = std::exchange(parent.first_child, &child);
  return child;
}

// The child's reward for the seat that moves in `parent`, from 0 to 1.
double Tree::share_of(const Node& parent, const Node& child) const {
  if (most_reward_ == least_reward_) return 0.5;
  const double share = (child.reward - least_reward_) / (most_reward_ - least_reward_);
  return parent.root_moves ? share : 1 - share;
}

double Tree::reward_of(const arbiter::Outcome& outcome) const {
  if (is_alone_) return outcome.scores.front();
  if (!outcome.winner) return 0.5;
  return outcome.winner == root_ ? 1 : 0;
}

// A node is proved by one move that wins, or by all its moves.
void Tree::try_to_prove(Node& node) const {
  if (node.is_chance) return;
  const Node* best = nullptr;
  bool all_proved = true;
  for (const Node* child = node.first_child; child != nullptr; child = child->sibling) {
    all_proved = all_proved && child->is_proved;
    if (!child->is_proved) continue;
    if (best == nullptr || share_of(node, *child) > share_of(node, *best)) best = child;
  }
  node.is_proved = all_proved || (!is_alone_ && share_of(node, *best) == 1);
  if (!node.is_proved) return;
  node.reward = best->reward;
  node.lead = best->lead;
}

std::vector<std::string> Tree::best_line() const {
  std::vector<std::string> line;
  for (const Node* node = &nodes_.front(); node->first_child != nullptr && !node->is_chance;) {
    // The move that a proof rests on, or else the one most tried that is not known to lose.
    const auto rank = [&](const Node& child) {
      const double share = child.visits > 0 ? share_of(*node, child) : 0;
      return std::tuple(node->is_proved && child.is_proved && child.reward == node->reward,
                        !child.is_proved || share > 0, child.visits, share);
    };
    const Node* best = node->first_child;
    for (const Node* child = best; child != nullptr; child = child->sibling) {
      if (rank(*child) > rank(*best)) best = child;
    }
    line.push_back(*best->move);
    node = best;
  }
  return line;
}

}  // namespace mcts
