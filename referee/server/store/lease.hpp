#pragma once

#include <cstdint>
#include <filesystem>

#include "files/descriptor.hpp"

namespace arbiter {

// Tells the referees that share a database which of them are alive. Each holds a lock on one byte
// of FILE-lease, which the kernel drops however the process ends.
class Lease {
 public:
  explicit Lease(const std::filesystem::path& database);

  [[nodiscard]] std::int64_t id() const { return id_; }
  [[nodiscard]] bool is_alive(std::int64_t id) const;

 private:
  std::int64_t id_;
  Descriptor file_;
};

}  // namespace arbiter
