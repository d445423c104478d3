#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include "champion/board.hpp"

namespace arbiter::champion {

// A position with what every use of it needs. It has no initialisers, as lists of these are made
// millions of times a second.
struct Node {
  Board board;
  Bitboard moves;
  Score estimate;  // The network's score.
  int square;      // The move that led here.
  int priority;    // Among its siblings; the highest is searched first.
};

// The children of a node. No position has more moves than empty squares.
class Children {
 public:
  // Not defaulted, so that the nodes are never zeroed: that would cost more than using them.
  Children() {}

  void add(const Node& node) { nodes_[size_++] = node; }
  [[nodiscard]] std::span<Node> all() { return {nodes_.data(), size_}; }

 private:
  std::array<Node, square_count> nodes_;
  std::size_t size_ = 0;
};

// Moves the most promising of some nodes to their front. Most searches end after the first, so
// sorting them all would be wasted.
inline Node& bring_best_forward(std::span<Node> nodes) {
  std::size_t best = 0;
  int highest = nodes[0].priority;
  for (std::size_t i = 1; i < nodes.size(); ++i) {
    best = nodes[i].priority > highest ? i : best;
    highest = std::max(highest, nodes[i].priority);
  }
  std::swap(nodes[0], nodes[best]);
  return nodes[0];
}

}  // namespace arbiter::champion
