#pragma once

#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

#include <sys/resource.h>
#include <unistd.h>

#include <arbiter/error.hpp>

namespace arbiter {

// How many files this process may have open.
inline rlim_t descriptor_limit() {
  rlimit limit{};
  ::getrlimit(RLIMIT_NOFILE, &limit);
  return limit.rlim_cur;
}

// "what: the reason that errno gives".
inline Error system_failure(const std::string& what, int code = errno) {
  std::string message = what + ": " + std::generic_category().message(code);
  if (code == EMFILE) {
    message += "; the limit (ulimit -n) is " + std::to_string(descriptor_limit()) +
               ", so raise it or lower --jobs";
  }
  return {code == ENOENT ? Error::NotFound : Error::Failed, message};
}

// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) ::close(number_);
  }

  [[nodiscard]] int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_ = -1;
};

}  // namespace arbiter
