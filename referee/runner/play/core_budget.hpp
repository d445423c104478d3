// The cores of the whole process. Whatever keeps a core busy takes one from here, so that matches,
// tournaments and analysis together ask for no more than the machine or its cgroup allows.
#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <mutex>
#include <stop_token>
#include <utility>
#include <vector>

#include "quota/fair_queue.hpp"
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
  Leaderboard,  // an arena's games
};

// Work may start while its own kind and the more urgent kinds hold fewer cores than there are. So
// it never waits for less urgent work, which finishes the game that it is playing and then gives
// way. Each kind can always hold one core, so none starves, and the operator's jobs can always hold
// half. Within a kind, callers take turns.
//
// Live games may hold four claims for each core, so that a quick reply seldom waits for a slow one.
// One connection gets a quarter of those.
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
    Claim(CoreBudget& budget, Priority priority, Caller caller = {})
        : budget_(budget), priority_(priority), caller_(std::move(caller)) {}
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim() { release(); }

    // Gives back the core that it holds, if any, and waits for its turn to have one. Returns false,
    // and holds none, if it is stopped first.
    [[nodiscard]] bool wait_for_core(const std::stop_token& stop);

    // The same for a thread that has other work meanwhile. If the core comes only later, `wake` is
    // called, on any thread. It must not block or use the budget.
    void ask(std::function<void()> wake);
    [[nodiscard]] bool is_held() const { return state_ == State::Held; }

    // For work that must not wait. Other work then has one core fewer.
    void take_now();

    // Gives back its core, or its place in the queue.
    void release();

    // Whether other work of its kind is waiting.
    [[nodiscard]] bool is_awaited() const;

    // Whether it has held its core for `slow_game`, and every claim for a live game is taken while
    // another waits.
    [[nodiscard]] bool is_overdue() const;

   private:
    friend class CoreBudget;
    enum class State { Empty, Queued, Held };

    // These two need the budget's lock.
    void hold();
    void let_go();

    CoreBudget& budget_;
    Priority priority_;
    Caller caller_;
    std::atomic<State> state_ = State::Empty;
    Instant held_since_;
    std::function<void()> wake_;
  };

  // How many claims are waiting for a core.
  [[nodiscard]] int waiting() const;

 private:
  struct Kind {
    std::vector<const Claim*> held;  // oldest first
    FairQueue<Claim*> queue;
  };

  Kind& kind(Priority priority) { return kinds_.at(static_cast<std::size_t>(priority)); }
  [[nodiscard]] bool has_room(Priority priority);
  void grant();

  int cores_;
  Duration slow_game_;
  mutable std::mutex mutex_;
  std::array<Kind, static_cast<std::size_t>(Priority::Leaderboard) + 1> kinds_;
};

}  // namespace arbiter
