#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "files/descriptor.hpp"

namespace arbiter {

// The next content of a file, written beside it piece by piece. Unless `commit` succeeds, the file
// keeps what it held before. A device or a pipe is written directly.
class DraftFile {
 public:
  // Throws if the file cannot be written.
  explicit DraftFile(const std::filesystem::path& path);
  DraftFile(const DraftFile&) = delete;
  DraftFile& operator=(const DraftFile&) = delete;
  ~DraftFile();

  void append(std::string_view content);
  void commit();

 private:
  std::string failure_;
  std::filesystem::path target_;
  std::filesystem::path draft_;  // empty for a device, and once committed
  Descriptor file_;
};

}  // namespace arbiter
