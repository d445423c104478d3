#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

#include "files/descriptor.hpp"

namespace arbiter {

// A new, private folder under the system's temporary one. It goes, with all that is in it.
class ScratchFolder {
 public:
  ScratchFolder() {
    std::string name = std::filesystem::temp_directory_path() / "arbiter-XXXXXX";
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
