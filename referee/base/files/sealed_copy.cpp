#include "files/sealed_copy.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/stat.h>

namespace arbiter {

Descriptor sealed_copy(std::string_view content) {
  errno = EFBIG;  // the cause of a short write, which sets none
  Descriptor copy(::memfd_create("plugin", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  constexpr int seals = F_SEAL_WRITE | F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL;
  if (!copy || ::write(copy.get(), content.data(), content.size()) != std::ssize(content) ||
      ::fcntl(copy.get(), F_ADD_SEALS, seals) != 0) {
    throw system_failure("cannot copy a library into memory");
  }
  return copy;
}

std::string file_version(const std::filesystem::path& file) {
  struct stat status{};
  ::stat(file.c_str(), &status);
  return fmt::format("{} {} {} {}.{}\n", file.string(), status.st_ino, status.st_size,
                     status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

}  // namespace arbiter
