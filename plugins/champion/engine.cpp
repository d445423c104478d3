#include "champion/engine.hpp"

#include <ctime>
#include <string>
#include <system_error>
#include <thread>

#include <arbiter/error.hpp>

#include "champion/search/root.hpp"

namespace arbiter::champion {
namespace {

class Stopwatch {
 public:
  explicit Stopwatch(clockid_t clock) : clock_(clock) {}

  [[nodiscard]] Seconds elapsed() const { return now() - start_; }

 private:
  [[nodiscard]] Seconds now() const {
    timespec time{};
    clock_gettime(clock_, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
  }

  clockid_t clock_;
  Seconds start_ = now();
};

int checked(const std::string& name, int value, int most) {
  if (value < 1 || value > most) {
    throw Error(Error::Invalid, name + " must be from 1 to " + std::to_string(most) + ", not " +
                                    std::to_string(value));
  }
  return value;
}

// Runs every worker but the first on a thread of its own, for as long as it lives.
class Helpers {
 public:
  Helpers(Team& team, std::span<const std::unique_ptr<Worker>> workers) try {
    team.start();
    for (const auto& worker : workers.subspan(1)) {
      threads_.emplace_back([&team, &worker](const std::stop_token& token) {
        const std::stop_callback on_stop(token, [&team] { team.stop(); });
        worker->help();
      });
    }
  } catch (const std::system_error&) {
    throw Error(Error::OverLimit, "the limits on memory or threads leave no room for " +
                                      std::to_string(workers.size()) + " threads");
  }

 private:
  std::vector<std::jthread> threads_;
};

}  // namespace

Engine::Engine(const Weights& weights, Settings settings)
    : kernel_(*settings.kernel),
      cpu_clock_(settings.cpu_clock),
      shared_(new Shared{weights.network(), ProbCut(weights.errors()),
                         Table(checked("hash", settings.hash_megabytes, max_hash_megabytes))}) {
  workers_.resize(checked("threads", settings.threads, max_threads));
  for (auto& worker : workers_) worker = kernel_.make_worker(*shared_);
  shared_->parallel = workers_.size() > 1;
}

Verdict Engine::choose(Board board, const Limits& limits) { return run(board, limits, false); }

Verdict Engine::analyze(Board board, const Limits& limits) { return run(board, limits, true); }

Choice Engine::probe(Board board, Reach reach, Window window) {
  shared_->is_out_of_time = [] { return false; };
  const Helpers helpers(shared_->team, workers_);
  return workers_.front()->search(board, window, reach);
}

std::vector<int> Engine::line(Board board, const Verdict& verdict) const {
  std::vector<int> squares{verdict.best().square};
  while (std::ssize(squares) < verdict.reach.depth) {
    board = kernel_.play(board, squares.back());
    const Bitboard legal = kernel_.moves(board);
    const auto known = shared_->table.find(board);
    if (legal == 0 && !kernel_.is_over(board)) {
      squares.push_back(no_square);
    } else if (known && known->square < square_count && (legal & bit(known->square)) != 0) {
      squares.push_back(known->square);
    } else {
      break;
    }
  }
  return squares;
}

void Engine::clear() {
  shared_->table.clear();
  for (const auto& worker : workers_) worker->clear();
}

Verdict Engine::run(Board board, const Limits& limits, bool every_move) {
  const Stopwatch watch(cpu_clock_ ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC);
  const auto has_passed = [&](std::optional<Seconds> time) {
    return time && (limits.time_used ? limits.time_used() : watch.elapsed()) >= *time;
  };
  shared_->is_out_of_time = [&] {
    return has_passed(limits.hard_time) || (limits.should_stop && limits.should_stop());
  };
  shared_->table.grow_older();
  const std::uint64_t nodes_before = nodes();
  Verdict verdict;
  {
    const Helpers helpers(shared_->team, workers_);
    Root root(board, kernel_, *workers_.front(), shared_->team);
    for (const Reach reach :
         plan_iterations(board.empties(), limits.depth, limits.hard_time.has_value())) {
      every_move ? root.score_all(reach) : root.find_best(reach);
      if (shared_->team.is_stopped()) break;
      verdict.reach = reach;
      verdict.exact = reach == Reach{board.empties(), full_caution};
      if (limits.on_progress) {
        verdict.moves = root.moves();
        limits.on_progress(verdict);
      }
      if (has_passed(limits.soft_time)) break;
    }
    verdict.moves = root.moves();
  }
  verdict.nodes = nodes() - nodes_before;
  verdict.elapsed = watch.elapsed();
  return verdict;
}

std::uint64_t Engine::nodes() const {
  std::uint64_t total = 0;
  for (const auto& worker : workers_) total += worker->nodes();
  return total;
}

}  // namespace arbiter::champion
