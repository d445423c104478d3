#pragma once

#include <filesystem>
#include <string>

#include "files/drafts.hpp"

namespace arbiter {

// A new, private folder, which is removed with all that is in it.
class ScratchFolder {
 public:
  // Under `parent`, or else under the system's temporary folder.
  explicit ScratchFolder(std::filesystem::path parent = {}) {
    if (parent.empty()) parent = std::filesystem::temp_directory_path();
    draft_ = make_draft_folder(parent, "cannot make a folder in " + parent.string());
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(draft_.path, ignored);
  }

  [[nodiscard]] const std::filesystem::path& path() const { return draft_.path; }

 private:
  Draft draft_;
};

}  // namespace arbiter
