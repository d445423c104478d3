#include "web/bridge/zip_writer.hpp"

#include <utility>

#include <archive.h>
#include <archive_entry.h>

#include "errors/catch_error.hpp"
#include "files/descriptor.hpp"

namespace arbiter::web {
namespace {

constexpr int zip_piece_bytes = 64 * 1024;

}  // namespace

ZipWriter::ZipWriter(Download::Write write)
    : write_(std::move(write)), archive_(archive_write_new(), archive_write_free) {
  const auto on_bytes = [](archive*, void* writer, const void* bytes, std::size_t size) {
    auto& self = *static_cast<ZipWriter*>(writer);
    if (self.write_ && !self.write_failure_) {
      self.write_failure_ =
          catch_error([&] { self.write_({static_cast<const char*>(bytes), size}); });
    }
    return static_cast<la_ssize_t>(size);
  };
  archive_write_set_format_zip(archive_.get());
  archive_write_set_bytes_per_block(archive_.get(), zip_piece_bytes);
  archive_write_set_bytes_in_last_block(archive_.get(), 1);
  require(archive_write_open(archive_.get(), this, nullptr, on_bytes, nullptr) == ARCHIVE_OK);
}

// Freeing the archive adds its directory, which must go nowhere.
ZipWriter::~ZipWriter() { write_ = nullptr; }

void ZipWriter::add(const std::string& path, std::string_view content, std::int64_t modified_ms) {
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                       archive_entry_free);
  archive_entry_set_pathname(entry.get(), path.c_str());
  archive_entry_set_mode(entry.get(), AE_IFREG | 0644U);
  archive_entry_set_size(entry.get(), std::ssize(content));
  archive_entry_set_mtime(entry.get(), modified_ms / 1000, 0);
  require(archive_write_header(archive_.get(), entry.get()) >= ARCHIVE_WARN);
  // In pieces, so that a download that is given up ends at once.
  while (!content.empty()) {
    const std::string_view piece = content.substr(0, zip_piece_bytes);
    require(archive_write_data(archive_.get(), piece.data(), piece.size()) == std::ssize(piece));
    content.remove_prefix(piece.size());
  }
}

void ZipWriter::finish() { require(archive_write_close(archive_.get()) == ARCHIVE_OK); }

void ZipWriter::require(bool succeeded) const {
  if (write_failure_) throw Error(*write_failure_);
  if (!succeeded) throw system_failure("cannot write a zip file", archive_errno(archive_.get()));
}

}  // namespace arbiter::web
