#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

namespace arbiter::champion {

// Zeroed memory from the kernel, on huge pages where it has them. Tables that are read at random
// would otherwise miss the TLB on most reads, and fault on every 4 KB while the clock runs.
class Pages {
 public:
  // Throws `Error` if the memory cannot be had.
  explicit Pages(std::size_t bytes);

  template <class T>
  [[nodiscard]] std::span<T> as() const {
    static_assert(std::is_trivially_destructible_v<T>);
    return {static_cast<T*>(start_), bytes_ / sizeof(T)};
  }

 private:
  struct Unmap {
    std::size_t bytes;
    void operator()(void* mapping) const;
  };

  std::unique_ptr<void, Unmap> mapping_;
  void* start_;
  std::size_t bytes_;
};

}  // namespace arbiter::champion
