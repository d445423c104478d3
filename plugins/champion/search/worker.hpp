#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "champion/eval/network.hpp"
#include "champion/search/probcut.hpp"
#include "champion/search/reach.hpp"
#include "champion/search/table.hpp"
#include "champion/search/team.hpp"

namespace arbiter::champion {

// What the threads of one engine have in common.
struct Shared {
  const Network& network;
  ProbCut probcut;
  Table table;
  Team team{};
  bool parallel = false;
  // Asked now and then, and only on the thread that began the search, whether to stop.
  std::function<bool()> is_out_of_time{};
};

// One thread's part of a search. This is where the choice of kernel ends: above it, code is
// compiled once.
class Worker {
 public:
  Worker() = default;
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  virtual ~Worker() = default;

  // The score of a position and, if the window is open, its best move. They mean nothing if the
  // team was stopped meanwhile.
  virtual Choice search(Board board, Window window, Reach reach) = 0;

  // Takes work from other threads until the team is stopped.
  virtual void help() = 0;

  virtual void clear() = 0;
  [[nodiscard]] virtual std::uint64_t nodes() const = 0;
};

}  // namespace arbiter::champion
