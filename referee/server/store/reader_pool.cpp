#include "store/reader_pool.hpp"

#include <chrono>

#include "errors/catch_error.hpp"

namespace arbiter {
namespace {

constexpr std::size_t max_readers = 8;
constexpr std::chrono::milliseconds longest_pause{250};

}  // namespace

ReaderPool::ReaderPool(std::filesystem::path file) : file_(std::move(file)) { open_one(); }

// The first query opens the log. After it, a read cannot fail for want of a descriptor.
void ReaderPool::open_one() {
  auto database = std::make_unique<Database>(file_);
  database->run_script("PRAGMA user_version");
  idle_.push_back(all_.emplace_back(std::move(database)).get());
}

ReaderPool::Loan ReaderPool::borrow() {
  std::unique_lock lock(mutex_);
  if (idle_.empty() && all_.size() < max_readers) std::ignore = catch_error([&] { open_one(); });
  changed_.wait(lock, [&] { return !paused_ && !idle_.empty(); });
  Database* const database = idle_.back();
  idle_.pop_back();
  return {database, [this](Database* returned) {
            const std::scoped_lock returning(mutex_);
            idle_.push_back(returned);
            changed_.notify_all();
          }};
}

void ReaderPool::between_reads(const std::function<void()>& work) {
  std::unique_lock lock(mutex_);
  paused_ = true;
  changed_.wait_for(lock, longest_pause, [&] { return idle_.size() == all_.size(); });
  paused_ = false;
  changed_.notify_all();
  work();
}

}  // namespace arbiter
