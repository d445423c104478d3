// The cores of the whole process. Whatever keeps a core busy takes one from here, so that matches,
// tournaments and analysis together ask for no more than the machine or its cgroup allows.
#pragma once

#include <array>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <stop_token>
#include <vector>

#include "time/clock.hpp"

namespace arbiter {

// The kinds of work, from the most urgent to the least.
enum class Priority {
  LiveGame,
  Hint,
  OversizedJob,  // the operator asked for more games at a time than the budget has cores
  OperatorJob,
  Review,
  VisitorJob,
};

// Work may start while its own kind and the more urgent kinds hold fewer cores than there are. So
// it never waits for less urgent work, which finishes the game that it is playing and then gives
// way. Each kind can always hold one core, so none starves. Within a kind, work takes turns.
//
// A visitor chooses the clock, so one game could keep its core for hours. If all the visitors'
// games under way have lasted for `slow_game`, one more may start.
class CoreBudget {
 public:
  explicit CoreBudget(int cores, Duration slow_game = std::chrono::seconds(30))
      : cores_(cores), slow_game_(slow_game) {}

  [[nodiscard]] int cores() const { return cores_; }

  // One thread's claim on a core. It starts empty, and gives its core back when destroyed.
  class Claim {
   public:
    Claim(CoreBudget& budget, Priority priority) : budget_(budget), priority_(priority) {}
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim() { release(); }

    // Gives back the core that it holds, if any, and waits for its turn to have one. Returns false,
    // and holds none, if it is stopped first.
    [[nodiscard]] bool wait_for_core(const std::stop_token& stop);

    // For work that must not wait. Other work then has one core fewer.
    void take_now();

    void release();

   private:
    void set_held(bool held);

    CoreBudget& budget_;
    Priority priority_;
    bool held_ = false;
    Instant held_since_;
  };

  // How many claims are waiting for a core.
  [[nodiscard]] int waiting() const;

 private:
  struct Kind {
    std::vector<Instant> held;  // when each of its cores was taken, oldest first
    std::deque<const Claim*> queue;
  };

  Kind& kind(Priority priority) { return kinds_.at(static_cast<std::size_t>(priority)); }
  [[nodiscard]] bool has_room(const Kind& asking) const;

  int cores_;
  Duration slow_game_;
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::array<Kind, static_cast<std::size_t>(Priority::VisitorJob) + 1> kinds_;
};

}  // namespace arbiter
