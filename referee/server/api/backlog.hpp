#pragma once

#include <cstddef>
#include <list>
#include <string>
#include <utility>

namespace arbiter {

// The responses of one call that have not been sent yet.
class Backlog {
 public:
  [[nodiscard]] bool empty() const { return responses_.empty(); }
  // One response of a download may be megabytes long.
  [[nodiscard]] bool is_full() const {
    constexpr std::size_t max_waiting_bytes = std::size_t{16} << 20U;
    return responses_.size() >= max_responses || bytes_ >= max_waiting_bytes;
  }

  void push(std::string response) {
    bytes_ += response.size();
    responses_.push_back(std::move(response));
  }

  // Drops the oldest responses, if the reader is far behind.
  void push_latest(std::string response) {
    while (is_full() || bytes_ > max_bytes) pop();
    push(std::move(response));
  }

  std::string pop() {
    std::string response = std::move(responses_.front());
    responses_.pop_front();
    bytes_ -= response.size();
    return response;
  }

 private:
  static constexpr std::size_t max_responses = 64;
  static constexpr std::size_t max_bytes = 256 << 10;

  std::list<std::string> responses_;
  std::size_t bytes_ = 0;
};

}  // namespace arbiter
