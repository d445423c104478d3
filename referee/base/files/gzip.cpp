#include "files/gzip.hpp"

#include <array>
#include <iterator>

#include <fmt/format.h>
#include <zlib.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "files/descriptor.hpp"

namespace arbiter {
namespace {

// zlib passes on a file that is not packed as it is.
class GzipBuffer : public std::streambuf {
 public:
  explicit GzipBuffer(const std::filesystem::path& path)
      : file_(::gzopen(path.c_str(), "rbe"), ::gzclose) {
    const std::string doing = "cannot read " + printable(path.string());
    if (!file_) throw system_failure(doing);
    if (std::error_code unknown; is_directory(path, unknown)) throw system_failure(doing, EISDIR);
  }

 private:
  int_type underflow() override {
    const int size = ::gzread(file_.get(), block_.data(), static_cast<unsigned>(block_.size()));
    if (size > 0) {
      setg(block_.data(), block_.data(), block_.data() + size);
      return traits_type::to_int_type(block_.front());
    }
    int status = Z_OK;
    ::gzerror(file_.get(), &status);
    if (status == Z_ERRNO) throw system_failure("cannot read it");
    if (status != Z_OK) throw Error(Error::BadData, "its gzip packing is damaged or cut short");
    return traits_type::eof();
  }

  std::unique_ptr<gzFile_s, int (*)(gzFile)> file_;
  std::array<char, 1 << 16> block_{};
};

}  // namespace

bool is_gzip_name(const std::filesystem::path& path) {
  return lower_case(path.extension().string()) == ".gz";
}

UnpackedFile::UnpackedFile(const std::filesystem::path& path)
    : std::istream(nullptr), buffer_(std::make_unique<GzipBuffer>(path)) {
  rdbuf(buffer_.get());
  exceptions(badbit);  // lets the buffer's own Error through
}

std::string read_unpacked(const std::filesystem::path& path, std::size_t limit) {
  UnpackedFile file(path);
  std::string content(limit + 1, '\0');
  try {
    file.read(content.data(), std::ssize(content));
  } catch (const Error& error) {
    throw error.at(printable(path.string()));
  }
  content.resize(static_cast<std::size_t>(file.gcount()));
  if (content.size() <= limit) return content;
  throw Error(Error::OverLimit,
              fmt::format("{} is over the limit of {} bytes", printable(path.string()), limit));
}

}  // namespace arbiter
