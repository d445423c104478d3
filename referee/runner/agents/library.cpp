#include "agents/library.hpp"

#include <algorithm>
#include <vector>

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
constexpr std::size_t largest_data = std::size_t{1} << 30U;
constexpr std::size_t max_data_entries = 10'000;

fs::path data_beside(fs::path library) { return library.replace_extension(".data"); }

// In order of name. Links are left out, since a plugin cannot follow one out of its folder.
std::vector<fs::path> data_files(const fs::path& folder) {
  std::vector<fs::path> files;
  std::uintmax_t bytes = 0;
  std::error_code unreadable;
  fs::recursive_directory_iterator entry(folder, unreadable);
  for (std::size_t seen = 1; entry != fs::recursive_directory_iterator(); ++seen) {
    if (seen > max_data_entries) {
      throw Error(Error::OverLimit, fmt::format("{} is over the limit of {} files",
                                                printable(folder.string()), max_data_entries));
    }
    if (fs::is_regular_file(entry->symlink_status(unreadable))) {
      files.push_back(entry->path());
      const std::uintmax_t size = entry->file_size(unreadable);
      bytes += unreadable ? 0 : size;
    }
    if (bytes > largest_data) {
      throw Error(Error::OverLimit, printable(folder.string()) + " is over the limit of 1 GB");
    }
    entry.increment(unreadable);
  }
  std::ranges::sort(files);
  return files;
}

std::string hash_with_data(std::string_view code, const fs::path& folder) {
  std::string hashes = digest(code);
  for (const fs::path& file : data_files(folder)) {
    hashes += digest(file.lexically_relative(folder).string()) + digest_of_file(file, largest_data);
  }
  return digest(hashes);
}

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

Library Library::read(const fs::path& path, bool may_link_data) {
  const fs::path data = data_beside(path);
  std::error_code absent;
  if (fs::exists(path, absent) && !fs::is_regular_file(path, absent)) {
    throw Error(Error::BadData, printable(path.string()) + " is not a file");
  }
  if (!may_link_data && fs::is_symlink(data, absent)) {
    throw Error(Error::BadData, printable(data.string()) + " must be a folder, not a link to one");
  }
  const std::string code = read_file(path, largest_library);
  return {path, data, fs::is_directory(data, absent), hash_with_data(code, data),
          sealed_copy(code)};
}

std::string Library::version_of(const fs::path& path) {
  std::string version = file_version(path) + file_version(data_beside(path));
  for (const fs::path& file : data_files(data_beside(path))) version += file_version(file);
  return version;
}

}  // namespace arbiter
