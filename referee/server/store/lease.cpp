#include "store/lease.hpp"

#include <fcntl.h>

#include <arbiter/text.hpp>

#include "crypto/digest.hpp"
#include "store/database.hpp"

namespace arbiter {
namespace {

flock lock_on(std::int64_t byte) {
  return {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
}

}  // namespace

Lease::Lease(const std::filesystem::path& database)
    : id_(static_cast<std::int64_t>(unguessable_seed() >> 2U) + 1) {
  if (database == in_memory) return;
  const std::string path = std::filesystem::weakly_canonical(database).string() + "-lease";
  file_ = Descriptor(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  flock lock = lock_on(id_);
  if (!file_ || ::fcntl(file_.get(), F_OFD_SETLK, &lock) != 0) {
    throw system_failure("cannot lock " + printable(path));
  }
}

bool Lease::is_alive(std::int64_t id) const {
  flock lock = lock_on(id);
  return id == id_ || ::fcntl(file_.get(), F_OFD_GETLK, &lock) != 0 || lock.l_type != F_UNLCK;
}

}  // namespace arbiter
