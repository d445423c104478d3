// Monte Carlo tree search with UCT and random playouts. It also proves wins, losses and draws where
// the tree reaches the end of the game, so that it neither misses nor walks into a short tactic.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <unordered_set>
#include <vector>

#include <arbiter/search.hpp>

namespace mcts {

class Tree {
 public:
  // `root` is the seat that the search is for. It need not be the one that moves.
  Tree(arbiter::GameState state, arbiter::Seat root, arbiter::Random& random);

  void add_playout();

  [[nodiscard]] bool is_solved() const { return nodes_.front().is_proved; }

  // The root seat's final lead: the mean of the playouts, or that of the line which solved the
  // game.
  [[nodiscard]] double expected_lead() const { return nodes_.front().lead; }

  // The moves that look best, as far as chance or the edge of the tree. After a playout, there is
  // at least one if a seat is to move.
  [[nodiscard]] std::vector<std::string> best_line() const;

 private:
  // A reward is the root seat's: 1 for a win, 0 for a loss and a half for a draw. Where it plays
  // alone, it is its score.
  struct Node {
    const std::string* move = nullptr;  // that leads here
    Node* first_child = nullptr;
    Node* sibling = nullptr;
    double reward = 0;  // the mean, or the exact one once it is proved
    double lead = 0;    // likewise
    std::uint32_t visits = 0;
    bool is_proved = false;
    bool is_chance = false;
    bool root_moves = false;
  };

  Node* descend(Node& node, const arbiter::GameState& state);
  Node& add_child(Node& parent, const std::string& move);
  [[nodiscard]] double share_of(const Node& parent, const Node& child) const;
  [[nodiscard]] double reward_of(const arbiter::Outcome& outcome) const;
  void try_to_prove(Node& node) const;

  arbiter::GameState state_;
  arbiter::Seat root_;
  arbiter::Random* random_;
  bool is_alone_;
  std::deque<Node> nodes_;
  std::unordered_set<std::string> moves_;  // one copy of each text
  std::vector<Node*> path_;
  double least_reward_ = 0;
  double most_reward_ = 1;
};

}  // namespace mcts
