#include "formats/writer.hpp"

namespace arbiter::formats {
namespace {

Format writable_format(const std::filesystem::path& path, std::string_view game) {
  const Format format = format_of(path);
  require_writable(format, game);
  return format;
}

}  // namespace

Writer::Writer(const std::filesystem::path& path, std::string_view game)
    : format_(writable_format(path, game)), file_(path) {}

}  // namespace arbiter::formats
