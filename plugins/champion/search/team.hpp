#pragma once

#include <atomic>
#include <cstddef>
#include <mutex>
#include <span>
#include <vector>

#include "champion/search/node.hpp"
#include "champion/search/reach.hpp"

namespace arbiter::champion {

// A null-window node whose first move failed, and whose other moves any thread may search: the
// "young brothers wait" rule. It lives on its owner's stack until the last helper has left.
struct Split {
  const Split* parent;
  std::span<const Node> children;
  Score alpha;
  Reach reach;
  std::atomic<Choice> best;
  std::atomic<std::size_t> next = 0;
  std::atomic<int> helpers = 0;

  // The next child to search, or null if none is left.
  const Node* take();
  void report(Choice choice);

  [[nodiscard]] bool is_cut_off() const {
    return best.load(std::memory_order_relaxed).score > alpha;
  }
  [[nodiscard]] bool has_work() const { return next < children.size() && !is_cut_off(); }
  [[nodiscard]] bool descends_from(const Split* ancestor) const;
};

// Where the threads of one search offer and find work.
class Team {
 public:
  void offer(Split& split);
  void withdraw(Split& split);

  // Joins the deepest search on offer, or returns null. A thread that waits for its own split
  // passes that as `within`, so as to be free when it ends. The caller decrements `helpers`.
  Split* join(const Split* within);

  void start() { stopped_ = false; }
  void stop() { stopped_ = true; }
  [[nodiscard]] bool is_stopped() const { return stopped_.load(std::memory_order_relaxed); }

 private:
  alignas(64) std::atomic<bool> stopped_ = false;
  alignas(64) std::mutex mutex_;
  std::vector<Split*> offers_;
};

}  // namespace arbiter::champion
