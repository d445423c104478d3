// Principal variation search with a transposition table. It plays out every capture that is due
// before it evaluates.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "evaluation.hpp"

namespace jumper {

inline constexpr int max_depth = 64;

// A win scores this, less its distance in plies.
inline constexpr int win = 30'000;
constexpr bool is_decided(int value) { return value > win - 1000 || value < 1000 - win; }

class Search {
 public:
  using Stop = std::function<bool()>;

  explicit Search(unsigned table_bits) : table_(std::size_t{1} << table_bits) {}

  // Puts the best of `moves` first, and returns its value. If it is stopped, the first move is
  // still the best that it knows, but the value means nothing.
  int find_best(const Position& position, std::vector<Move>& moves, int depth, const Stop& stop);

  [[nodiscard]] bool was_stopped() const { return stopped_; }
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 private:
  static constexpr int max_ply = 128;

  struct Entry {
    std::uint64_t key = 0;
    std::int16_t low = 0;  // bounds on the value, with wins counted from this position
    std::int16_t high = 0;
    std::int8_t depth = 0;
    std::uint8_t from = 0;  // the best move's squares
    std::uint8_t to = 0;
  };

  int search(const Position& position, int depth, int ply, int alpha, int beta);
  int search_move(const Position& next, int depth, int ply, int alpha, int beta, int rank);
  void order(std::vector<Move>& moves, const Position& position, const Entry* known);
  int& history_of(const Position& position, const Move& move);

  std::vector<Entry> table_;
  std::array<std::vector<Move>, max_ply> moves_;  // for each ply, so that none is allocated twice
  std::array<int, 2 * 35 * 35> history_{};        // how often a side's move has been the best
  const Stop* stop_ = nullptr;
  bool stopped_ = false;
  std::uint64_t nodes_ = 0;
};

}  // namespace jumper
