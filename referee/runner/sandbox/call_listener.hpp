#pragma once

#include <cerrno>
#include <cstdint>
#include <optional>

#include <linux/seccomp.h>
#include <sys/ioctl.h>

#include "files/descriptor.hpp"

namespace arbiter {

// The referee's end of a seccomp filter. A call that the filter passes to it waits for an answer.
class CallListener {
 public:
  explicit CallListener(const Descriptor& listener) : listener_(listener.get()) {}

  // Empty if a signal took the caller out of the call.
  [[nodiscard]] std::optional<seccomp_notif> receive() const {
    seccomp_notif call{};
    if (::ioctl(listener_, SECCOMP_IOCTL_NOTIF_RECV, &call) == 0) return call;
    if (errno == ENOENT || errno == EINTR) return std::nullopt;
    throw system_failure("cannot supervise a player");
  }

  // The kernel carries the call out.
  void allow(std::uint64_t call) const {
    send({.id = call, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE});
  }

  // The call does nothing, and returns `value` or fails with `error`.
  void respond(std::uint64_t call, int value, int error = 0) const {
    send({.id = call, .val = value, .error = -error});
  }

  // From Linux 6.6: the caller and the referee's thread take turns on one core, and neither has to
  // wake another.
  void share_a_core(bool wanted) const {
    constexpr unsigned long set_flags = SECCOMP_IOW(4, __u64);
    ::ioctl(listener_, set_flags, wanted ? 1UL : 0UL);
  }

 private:
  // It fails only if the caller has died or has been interrupted.
  void send(seccomp_notif_resp response) const {
    TEMP_FAILURE_RETRY(::ioctl(listener_, SECCOMP_IOCTL_NOTIF_SEND, &response));
  }

  int listener_;
};

}  // namespace arbiter
