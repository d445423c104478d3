#include "store/lease.hpp"

#include <array>
#include <climits>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <arbiter/text.hpp>

#include "crypto/digest.hpp"
#include "files/files.hpp"
#include "store/database.hpp"

namespace arbiter {
namespace {

// A referee locks the byte at its id, which is below these. It also shares a lock on one of these
// bytes, which stands for its machine.
constexpr std::int64_t first_machine_byte = (std::int64_t{1} << 62U) + 1;
constexpr std::int64_t machine_bytes = std::int64_t{1} << 48U;

bool lock_byte(const Descriptor& file, short type, std::int64_t byte) {
  flock lock{.l_type = type, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
  return ::fcntl(file.get(), F_OFD_SETLK, &lock) == 0;
}

// Whether someone else has locked a byte from `begin` up to `end`. True if that cannot be told.
bool is_locked(const Descriptor& file, std::int64_t begin, std::int64_t end) {
  flock lock{.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = begin, .l_len = end - begin};
  return begin < end && (::fcntl(file.get(), F_OFD_GETLK, &lock) != 0 || lock.l_type != F_UNLCK);
}

// A machine is a running kernel. Its containers have host names of their own, but share its memory.
std::int64_t machine_byte() {
  const std::string boot_id = read_file("/proc/sys/kernel/random/boot_id", 64);
  return first_machine_byte + static_cast<std::int64_t>(derive_seed(0, boot_id) % machine_bytes);
}

// The file's content is the name of the machine that has the database, for others to report.
using HostName = std::array<char, HOST_NAME_MAX + 1>;

void write_host_name(const Descriptor& file) {
  HostName name{};
  ::gethostname(name.data(), name.size() - 1);
  std::ignore = ::pwrite(file.get(), name.data(), name.size(), 0);
}

std::string read_host_name(const Descriptor& file) {
  HostName name{};
  return ::pread(file.get(), name.data(), name.size() - 1, 0) > 0 ? name.data() : "unknown";
}

}  // namespace

Lease::Lease(const std::filesystem::path& database)
    : id_(static_cast<std::int64_t>(unguessable_seed() >> 2U) + 1) {
  if (database == in_memory) return;
  const std::int64_t machine = machine_byte();
  const std::string path = std::filesystem::weakly_canonical(database).string() + "-lease";
  file_ = Descriptor(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!file_ || !lock_byte(file_, F_WRLCK, id_) || !lock_byte(file_, F_RDLCK, machine)) {
    throw system_failure("cannot lock " + printable(path));
  }
  // Each machine locks before it looks, so of two that start together at least one sees the other.
  if (is_locked(file_, first_machine_byte, machine) ||
      is_locked(file_, machine + 1, first_machine_byte + machine_bytes)) {
    throw Error(Error::Refused,
                fmt::format("the database {} is open on another machine ({}), and two machines "
                            "would damage it; work there, wait until it is done, or give another "
                            "--db",
                            printable(database.string()), printable(read_host_name(file_))));
  }
  write_host_name(file_);
}

bool Lease::is_alive(std::int64_t id) const { return id == id_ || is_locked(file_, id, id + 1); }

bool Lease::is_alone() const { return !is_locked(file_, 1, first_machine_byte); }

}  // namespace arbiter
