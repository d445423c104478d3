#include "gateway/outbox.hpp"

#include <utility>

namespace arbiter::gateway {

void Outbox::add(std::string_view text) {
  if (holding_) {
    held_ += text;
  } else if (!text.empty()) {
    if (writes_.empty()) writes_.emplace_back();
    writes_.back().text += text;
  }
}

void Outbox::pause() {
  if (!holding_) writes_.push_back({.after_pause = true});
}

void Outbox::release() {
  holding_ = false;
  add(std::exchange(held_, {}));
}

std::string Outbox::take(Instant now) {
  if (!urgent_.empty()) return std::exchange(urgent_, {});
  if (now < deadline()) return {};
  std::string text = std::move(writes_.front().text);
  writes_.pop_front();
  return text;
}

Instant Outbox::deadline() const {
  // The protocol promises 30 ms, and a busy client is a little late in reading the first write.
  constexpr std::chrono::milliseconds gap(40);
  if (!urgent_.empty()) return last_write_;
  if (writes_.empty()) return never;
  return writes_.front().after_pause ? last_write_ + gap : last_write_;
}

std::size_t Outbox::size() const {
  std::size_t bytes = urgent_.size() + held_.size();
  for (const Write& write : writes_) bytes += write.text.size();
  return bytes;
}

}  // namespace arbiter::gateway
