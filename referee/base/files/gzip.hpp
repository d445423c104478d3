// Reading files that may be packed with gzip.
#pragma once

#include <cstddef>
#include <filesystem>
#include <istream>
#include <memory>
#include <string>

namespace arbiter {

bool is_gzip_name(const std::filesystem::path& path);

// The content of a file, unpacked if it is packed. Opening and reading throw an Error.
class UnpackedFile : public std::istream {
 public:
  explicit UnpackedFile(const std::filesystem::path& path);

 private:
  std::unique_ptr<std::streambuf> buffer_;
};

// All of it. Throws Error::OverLimit past `limit` bytes of content, without reading on.
std::string read_unpacked(const std::filesystem::path& path, std::size_t limit);

}  // namespace arbiter
