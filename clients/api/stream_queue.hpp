#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>

#include "api/connection.hpp"

namespace arbiter {

// The responses of some streams, kept until one thread asks for them. The streams end with it.
template <typename Response>
class StreamQueue {
 public:
  StreamQueue() = default;
  StreamQueue(const StreamQueue&) = delete;
  StreamQueue& operator=(const StreamQueue&) = delete;
  // Waits, since gRPC cannot be shut down under a call that is still ending.
  ~StreamQueue() {
    stop_.request_stop();
    std::unique_lock lock(shared_->mutex);
    shared_->changed.wait(lock, [&] { return shared_->open == 0; });
  }

  void follow(const Connection& connection, const Connection::Message& request) {
    connection.start<Response>(
        request,
        [shared = shared_](const Response& response) {
          shared->change([&] { shared->waiting.push_back(response); });
        },
        [shared = shared_](const std::optional<Error>& failure) {
          shared->change([&] {
            --shared->open;
            if (failure) shared->failure = failure;
          });
        },
        stop_.get_token());
    shared_->change([&] { ++shared_->open; });
  }

  // Makes a call without waiting for it. Its response is dropped, and `next` throws its failure if
  // that is not of the kind `ignored`.
  void send(const Connection& connection, const Connection::Message& request, Error::Kind ignored) {
    shared_->change([&] { ++shared_->open; });
    connection.start_any(
        request, [](const auto&) {},
        [shared = shared_, ignored](const std::optional<Error>& failure) {
          const std::scoped_lock lock(shared->mutex);
          if (failure && failure->kind() != ignored) shared->failure = failure;
          if (--shared->open == 0 || shared->failure) shared->changed.notify_all();
        },
        stop_.get_token());
  }

  // Ends the streams with Error::Cancelled. Any thread may call it.
  void cancel() { stop_.request_stop(); }

  // Throws a stream's failure once all that came before it has been taken.
  std::optional<Response> next(std::chrono::milliseconds timeout) {
    std::unique_lock lock(shared_->mutex);
    shared_->changed.wait_for(lock, timeout, [&] {
      return !shared_->waiting.empty() || shared_->open == 0 || shared_->failure;
    });
    if (shared_->waiting.empty() && shared_->failure) throw Error(*shared_->failure);
    if (shared_->waiting.empty()) return std::nullopt;
    Response response = std::move(shared_->waiting.front());
    shared_->waiting.pop_front();
    return response;
  }

  [[nodiscard]] int backlog() const {
    const std::scoped_lock lock(shared_->mutex);
    return static_cast<int>(shared_->waiting.size());
  }

  // Every stream has ended well, and all has been taken.
  [[nodiscard]] bool finished() const {
    const std::scoped_lock lock(shared_->mutex);
    return shared_->open == 0 && shared_->waiting.empty() && !shared_->failure;
  }

 private:
  struct Shared {
    void change(const auto& action) {
      std::unique_lock lock(mutex);
      action();
      lock.unlock();
      changed.notify_all();
    }

    std::mutex mutex;
    std::condition_variable changed;
    std::deque<Response> waiting;
    std::optional<Error> failure;
    int open = 0;
  };

  std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
  std::stop_source stop_;
};

}  // namespace arbiter
