#include "formats/writer.hpp"

namespace arbiter::formats {
namespace {

Format writable_format(const RulesRegistry& registry, const std::filesystem::path& path,
                       const Rules* rules, const OptionMap& options) {
  const Format format = format_of(path);
  require_writable(registry, format, rules, options);
  return format;
}

}  // namespace

Writer::Writer(const RulesRegistry& registry, const std::filesystem::path& path, const Rules* rules,
               const OptionMap& options)
    : registry_(&registry), format_(writable_format(registry, path, rules, options)), file_(path) {}

}  // namespace arbiter::formats
