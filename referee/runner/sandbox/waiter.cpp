#include "sandbox/waiter.hpp"

#include <algorithm>

#include "files/descriptor.hpp"

namespace arbiter {

bool PlainWaiter::wait(std::span<pollfd> descriptors, Instant deadline) {
  constexpr std::int64_t second = 1'000'000;
  while (true) {
    const std::int64_t left = std::max(deadline - now(), Duration{}).count();
    const timespec timeout{left / second, left % second * 1000};
    const int ready = ::ppoll(descriptors.data(), descriptors.size(), &timeout, nullptr);
    if (ready >= 0) return ready > 0;
    if (errno != EINTR) throw system_failure("cannot wait for a player");
  }
}

}  // namespace arbiter
