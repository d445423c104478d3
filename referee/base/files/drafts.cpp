#include "files/drafts.hpp"

#include <mutex>
#include <set>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "crypto/digest.hpp"

namespace arbiter {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view draft_prefix = "arbiter-";
constexpr std::size_t draft_digits = 32;

bool is_draft_name(std::string_view name) {
  if (name.starts_with('.')) name.remove_prefix(1);
  return name.starts_with(draft_prefix) && name.size() == draft_prefix.size() + draft_digits &&
         name.find_first_not_of("0123456789abcdef", draft_prefix.size()) == std::string_view::npos;
}

// False if another process cleared the new draft away before it was locked.
bool lock_draft(const Draft& draft) {
  while (::flock(draft.descriptor.get(), LOCK_EX) != 0 && errno == EINTR) {
  }
  return ::access(draft.path.c_str(), F_OK) == 0;
}

void clear_if_abandoned(const fs::path& path) {
  const Descriptor draft(::open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  struct stat status{};
  if (!draft || ::fstat(draft.get(), &status) != 0 || status.st_uid != ::geteuid()) return;
  std::error_code ignored;
  if (::flock(draft.get(), LOCK_SH | LOCK_NB) == 0) fs::remove_all(path, ignored);
}

}  // namespace

Draft make_draft_file(const fs::path& parent, const std::string& failure) {
  clear_abandoned_drafts(parent);
  while (true) {
    Draft draft{parent / ("." + std::string(draft_prefix) + unguessable_token()), {}};
    draft.descriptor =
        Descriptor(::open(draft.path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!draft.descriptor) throw system_failure(failure);
    if (lock_draft(draft)) return draft;
  }
}

Draft make_draft_folder(const fs::path& parent, const std::string& failure) {
  clear_abandoned_drafts(parent);
  while (true) {
    Draft draft{parent / (std::string(draft_prefix) + unguessable_token()), {}};
    if (::mkdir(draft.path.c_str(), 0700) != 0) throw system_failure(failure);
    draft.descriptor = Descriptor(::open(draft.path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (const int code = errno; !draft.descriptor && code != ENOENT) {
      ::rmdir(draft.path.c_str());
      throw system_failure(failure, code);
    }
    if (lock_draft(draft)) return draft;
  }
}

void clear_abandoned_drafts(const fs::path& folder) {
  static std::mutex mutex;
  static std::set<fs::path> cleared;
  const std::scoped_lock lock(mutex);
  if (!cleared.insert(folder).second) return;
  std::error_code unreadable;
  for (fs::directory_iterator entry(folder / ".", unreadable); entry != fs::directory_iterator();
       entry.increment(unreadable)) {
    if (is_draft_name(entry->path().filename().native())) clear_if_abandoned(entry->path());
  }
}

void move_durably(const fs::path& from, const fs::path& to, const std::string& failure) {
  if (::rename(from.c_str(), to.c_str()) != 0) throw system_failure(failure);
  // A folder may allow writing and not reading, and then it cannot be synced.
  const Descriptor folder(::open((to.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC));
  if (folder) ::fsync(folder.get());
}

}  // namespace arbiter
