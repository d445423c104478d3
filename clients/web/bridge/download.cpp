#include "web/bridge/download.hpp"

#include <utility>

#include "errors/catch_error.hpp"

namespace arbiter::web {

Download::Download(std::shared_ptr<EventLoop> loop, Produce produce)
    : loop_(std::move(loop)),
      thread_([this, produce = std::move(produce)](const std::stop_token& stop) {
        const Write write = [&](std::string_view bytes) {
          if (bytes.empty() || hand_over({.bytes = std::string(bytes)}, stop)) return;
          throw Error(Error::Cancelled, "the download was given up");
        };
        hand_over({.failure = catch_error([&] { produce(write, stop); })}, stop);
      }) {}

void Download::next(OnPiece on_piece) {
  const std::scoped_lock lock(mutex_);
  on_piece_ = std::move(on_piece);
  wanted_.notify_one();
}

bool Download::hand_over(Piece piece, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  if (!wanted_.wait(lock, stop, [this] { return on_piece_ != nullptr; })) return false;
  loop_->post([on_piece = std::exchange(on_piece_, nullptr), piece = std::move(piece)]() mutable {
    on_piece(std::move(piece));
  });
  return true;
}

}  // namespace arbiter::web
