#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

#include "files/descriptor.hpp"

namespace arbiter {

// A new, private folder, which is removed with all that is in it.
class ScratchFolder {
 public:
  // Under `parent`, or else under the system's temporary folder.
  explicit ScratchFolder(const std::filesystem::path& parent = {}) {
    std::string name =
        (parent.empty() ? std::filesystem::temp_directory_path() : parent) / "arbiter-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) throw system_failure("cannot make " + name);
    path_ = name;
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace arbiter
