#include "formats/writer.hpp"

namespace arbiter::formats {
namespace {

Format writable_format(const std::filesystem::path& path, std::string_view game,
                       const OptionMap& options) {
  const Format format = format_of(path);
  require_writable(format, game, options);
  return format;
}

}  // namespace

Writer::Writer(const std::filesystem::path& path, std::string_view game, const OptionMap& options)
    : format_(writable_format(path, game, options)), file_(path) {}

}  // namespace arbiter::formats
