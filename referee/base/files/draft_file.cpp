#include "files/draft_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <arbiter/text.hpp>

#include "files/drafts.hpp"

namespace arbiter {

DraftFile::DraftFile(const std::filesystem::path& path)
    : failure_("cannot write " + printable(path.string())) {
  struct stat old{};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (!exists && errno != ENOENT) throw system_failure(failure_);
  if (exists && !S_ISREG(old.st_mode)) {  // a device must not be renamed over; a folder fails here
    file_ = Descriptor(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (!file_) throw system_failure(failure_);
    return;
  }
  if (exists && ::access(path.c_str(), W_OK) != 0) throw system_failure(failure_);
  std::error_code unknown;
  const auto resolved = std::filesystem::canonical(path, unknown);
  target_ = unknown ? path : resolved;
  Draft draft = make_draft_file(target_.parent_path(), failure_);
  draft_ = std::move(draft.path);
  file_ = std::move(draft.descriptor);
  if (exists) ::fchmod(file_.get(), old.st_mode & ACCESSPERMS);
}

DraftFile::~DraftFile() {
  if (!draft_.empty()) ::unlink(draft_.c_str());
}

void DraftFile::append(std::string_view content) {
  while (!content.empty()) {
    const ssize_t written = ::write(file_.get(), content.data(), content.size());
    if (written < 0 && errno != EINTR) throw system_failure(failure_);
    if (written > 0) content.remove_prefix(static_cast<std::size_t>(written));
  }
}

void DraftFile::commit() {
  if (draft_.empty()) return;
  if (::fsync(file_.get()) != 0) throw system_failure(failure_);
  move_durably(draft_, target_, failure_);
  draft_.clear();
}

}  // namespace arbiter
