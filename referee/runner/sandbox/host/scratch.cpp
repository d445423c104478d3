#include "sandbox/host/scratch.hpp"

#include <array>
#include <cstdlib>
#include <deque>
#include <filesystem>
#include <string_view>
#include <vector>

#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>

#include "files/descriptor.hpp"

namespace arbiter::host {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view scratch_prefix = "arbiter-scratch-";
constexpr off_t largest_copy = off_t{16} << 20U;
constexpr off_t max_copied_bytes = off_t{64} << 20U;
constexpr int max_copied_entries = 2000;

// Never Error::NotFound, which would be taken for a program that does not exist.
Error copy_failure(const fs::path& path, int code = errno) {
  return {Error::Failed, system_failure("cannot copy " + path.string(), code).what()};
}

// The temporary folder may be on a file system that runs no programs.
bool is_program(const Descriptor& file, const struct stat& status) {
  std::array<char, 4> start{};
  if (::pread(file.get(), start.data(), start.size(), 0) < 0) return false;
  const std::string_view magic(start.data(), start.size());
  return magic == "\177ELF" || (magic.starts_with("#!") && (status.st_mode & S_IXUSR) != 0);
}

class OwnFileCopier {
 public:
  OwnFileCopier(fs::path from, fs::path to) : from_(std::move(from)), to_(std::move(to)) {}

  // Those nearest to the top come first, and so are the last to become links.
  void copy(std::deque<fs::path> parts) {
    for (; !parts.empty(); parts.pop_front()) {
      const fs::path part = parts.front();
      if (!copy_part(part)) continue;
      std::error_code failure;
      for (const auto& entry : fs::directory_iterator(from_ / part, failure)) {
        const fs::path name = entry.path().filename();
        if (!name.native().starts_with(scratch_prefix) && name != folder_above) {
          parts.push_back(part / name);
        }
      }
    }
  }

 private:
  // True for a folder whose contents are yet to be copied.
  bool copy_part(const fs::path& part) {
    if (part.empty()) return true;
    const fs::path source = from_ / part;
    const fs::path target = to_ / part;
    struct stat status{};
    if (::lstat(source.c_str(), &status) != 0) return false;
    if (++entries_ <= max_copied_entries && part.filename() != ".git") {
      if (S_ISDIR(status.st_mode)) {
        if (::mkdir(target.c_str(), S_IRWXU) != 0 && errno != EEXIST) throw copy_failure(source);
        return true;
      }
      if (S_ISREG(status.st_mode) && copy_file(source, target, status)) return false;
    }
    if (::symlink(source.c_str(), target.c_str()) != 0 && errno != EEXIST) {
      throw copy_failure(source);
    }
    return false;
  }

  // It keeps its date, by which Python knows that its compiled modules are up to date.
  bool copy_file(const fs::path& source, const fs::path& target, const struct stat& status) {
    if (status.st_size > largest_copy || bytes_ + status.st_size > max_copied_bytes) return false;
    const Descriptor original(::open(source.c_str(), O_RDONLY | O_CLOEXEC));
    // Python follows a script's link, and would look for the files beside it where it cannot write.
    if (!original || (source.extension() != ".py" && is_program(original, status))) return false;
    const Descriptor copy(::open(target.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                                 (status.st_mode & S_IXUSR) | S_IRUSR | S_IWUSR));
    if (!copy) return false;
    for (off_t done = 0; done < status.st_size;) {
      const ssize_t size = ::sendfile(copy.get(), original.get(), &done, largest_copy);
      if (size < 0) throw copy_failure(source);
      if (size == 0) break;
    }
    ::futimens(copy.get(), std::array{status.st_atim, status.st_mtim}.data());
    bytes_ += status.st_size;
    return true;
  }

  fs::path from_;
  fs::path to_;
  off_t bytes_ = 0;
  int entries_ = 0;
};

}  // namespace

std::string make_scratch_folder(const SandboxPolicy& policy) {
  std::string name = fs::path(policy.scratch_parent) / (std::string(scratch_prefix) + "XXXXXX");
  if (::mkdtemp(name.data()) != nullptr) return name;
  throw system_failure("cannot make a scratch folder in " + policy.scratch_parent);
}

std::string copy_own_files(const SandboxPolicy& policy) {
  if (policy.own_folder.empty()) return policy.scratch_folder;
  // A build that was deleted under a running referee is no fault of its player's.
  if (::access(policy.own_folder.c_str(), F_OK) != 0) throw copy_failure(policy.own_folder);
  // Never through a link, since this process is not yet confined.
  const fs::path above = fs::path(policy.own_folder) / folder_above;
  if (std::error_code absent;
      policy.own_files.empty() && fs::is_directory(fs::symlink_status(above, absent))) {
    std::string inner = policy.scratch_folder + '/' + inner_folder;
    if (::mkdir(inner.c_str(), S_IRWXU) != 0) throw copy_failure(above);
    OwnFileCopier(above, policy.scratch_folder).copy({""});
    OwnFileCopier(policy.own_folder, inner).copy({""});
    return inner;
  }
  std::deque<fs::path> parts(policy.own_files.begin(), policy.own_files.end());
  for (const fs::path& part : parts) {
    std::error_code shown_by_the_copy;
    fs::create_directories((policy.scratch_folder / part).parent_path(), shown_by_the_copy);
  }
  if (parts.empty()) parts.emplace_back();
  OwnFileCopier(policy.own_folder, policy.scratch_folder).copy(std::move(parts));
  return policy.scratch_folder;
}

// Each folder is moved to the top before it is emptied, so no path grows long.
void remove_scratch_folder(const std::string& folder) {
  if (::rmdir(folder.c_str()) == 0) return;
  std::vector<std::string> folders{folder};
  std::error_code failure;
  for (std::size_t next = 0; next < folders.size(); ++next) {
    std::vector<fs::path> inner;
    for (fs::directory_iterator entry(folders[next], failure); entry != fs::directory_iterator();
         entry.increment(failure)) {
      if (::unlink(entry->path().c_str()) != 0 && errno == EISDIR) inner.push_back(entry->path());
    }
    for (const fs::path& path : inner) {
      ::chmod(path.c_str(), S_IRWXU);
      std::string moved = folder + "/XXXXXX";
      const bool is_moved = next > 0 && ::mkdtemp(moved.data()) != nullptr &&
                            ::rename(path.c_str(), moved.c_str()) == 0;
      folders.push_back(is_moved ? moved : path.native());
    }
  }
  fs::remove_all(folder, failure);
}

}  // namespace arbiter::host
