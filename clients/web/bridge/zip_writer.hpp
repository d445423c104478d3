#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "text/utf8_locale.hpp"
#include "web/bridge/download.hpp"

struct archive;

namespace arbiter::web {

// Writes a zip file piece by piece, on one thread. One that is not finished gets no directory, so
// nobody can take it for whole.
class ZipWriter {
 public:
  explicit ZipWriter(Download::Write write);
  ZipWriter(const ZipWriter&) = delete;
  ZipWriter& operator=(const ZipWriter&) = delete;
  ~ZipWriter();

  void add(const std::string& path, std::string_view content, std::int64_t modified_ms);
  void finish();

 private:
  void require(bool succeeded) const;

  Utf8Locale locale_;
  Download::Write write_;
  std::optional<Error> write_failure_;  // an exception cannot pass through libarchive
  std::unique_ptr<archive, int (*)(archive*)> archive_;
};

}  // namespace arbiter::web
