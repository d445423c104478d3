#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <thread>

#include <arbiter/error.hpp>

#include "web/bridge/event_loop.hpp"

namespace arbiter::web {

// A long body, which a thread of its own makes no faster than the browser takes it. So it neither
// holds up the loop nor piles up in memory. Destroying it stops the thread.
class Download {
 public:
  // Blocks until the bytes are wanted. Throws Error::Cancelled if they never will be.
  using Write = std::function<void(std::string_view)>;
  using Produce = std::function<void(const Write&, const std::stop_token&)>;

  // With no bytes, it is the end.
  struct Piece {
    std::string bytes{};
    std::optional<Error> failure{};
  };
  using OnPiece = std::function<void(Piece)>;

  Download(std::shared_ptr<EventLoop> loop, Produce produce);

  // Asks for one piece. `on_piece` runs on the loop.
  void next(OnPiece on_piece);

 private:
  bool hand_over(Piece piece, const std::stop_token& stop);

  std::shared_ptr<EventLoop> loop_;
  std::mutex mutex_;
  std::condition_variable_any wanted_;
  OnPiece on_piece_;
  std::jthread thread_;
};

}  // namespace arbiter::web
