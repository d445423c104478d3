#include "agents/library.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <arbiter/text.hpp>

#include "crypto/digest.hpp"
#include "files/files.hpp"

namespace arbiter {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_library = std::size_t{256} << 20U;

fs::path data_beside(fs::path library) { return library.replace_extension(".data"); }

Descriptor sealed_copy(std::string_view content) {
  errno = EFBIG;  // the cause of a short write, which sets none
  Descriptor copy(::memfd_create("plugin", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  constexpr int seals = F_SEAL_WRITE | F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL;
  if (!copy || ::write(copy.get(), content.data(), content.size()) != std::ssize(content) ||
      ::fcntl(copy.get(), F_ADD_SEALS, seals) != 0) {
    throw system_failure("cannot copy a plugin into memory");
  }
  return copy;
}

std::string file_version(const fs::path& file) {
  struct stat status {};
  ::stat(file.c_str(), &status);
  return fmt::format("{} {} {} {}.{}\n", file.string(), status.st_ino, status.st_size,
                     status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

}  // namespace

Library Library::read(const fs::path& path, Links links) {
  const fs::path data = data_beside(path);
  std::error_code absent;
  if (fs::exists(path, absent) && !fs::is_regular_file(path, absent)) {
    throw Error(Error::BadData, printable(path.string()) + " is not a file");
  }
  if (links == Links::Inside && fs::is_symlink(data, absent)) {
    throw Error(Error::BadData, printable(data.string()) + " must be a folder, not a link to one");
  }
  const std::string code = read_file(path, largest_library);
  return {path, data, fs::is_directory(data, absent),
          digest(digest(code) + file_digests(data, list_files(data, links))), sealed_copy(code)};
}

std::string Library::version_of(const fs::path& path, Links links) {
  const fs::path data = data_beside(path);
  std::string version = file_version(path) + file_version(data);
  for (const fs::path& file : list_files(data, links)) version += file_version(data / file);
  return version;
}

}  // namespace arbiter
