#pragma once

#include <cstdint>
#include <filesystem>

#include "files/descriptor.hpp"

namespace arbiter {

// Tells the referees that share a database which of them are alive, and keeps them on one machine.
// It works by locks on single bytes of FILE-lease, which end however the process ends, and which a
// network file system shows to other machines.
class Lease {
 public:
  // Throws Error::Refused while another machine has the database open. SQLite's write-ahead log is
  // indexed in shared memory, so two machines would corrupt it.
  explicit Lease(const std::filesystem::path& database);

  [[nodiscard]] std::int64_t id() const { return id_; }
  [[nodiscard]] bool is_alive(std::int64_t id) const;
  [[nodiscard]] bool is_alone() const;

  // Whether no other living referee holds what has this owner. An owner of 0 is nobody.
  [[nodiscard]] bool may_take(std::int64_t owner) const {
    return owner == 0 || owner == id_ || !is_alive(owner);
  }

 private:
  std::int64_t id_;
  Descriptor file_;
};

}  // namespace arbiter
