#pragma once

#include <condition_variable>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "store/database.hpp"

namespace arbiter {

// Connections for reading, one for each read under way, so that a long read holds up no other.
class ReaderPool {
 public:
  // Gives the connection back when it is destroyed.
  using Loan = std::unique_ptr<Database, std::function<void(Database*)>>;

  explicit ReaderPool(std::filesystem::path file);

  // Waits if all are in use and no more can be opened.
  Loan borrow();

  // Holds back new reads, gives those under way a moment to end, and runs `work`.
  void between_reads(const std::function<void()>& work);

 private:
  void open_one();

  std::filesystem::path file_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<std::unique_ptr<Database>> all_;
  std::vector<Database*> idle_;
  bool paused_ = false;
};

}  // namespace arbiter
