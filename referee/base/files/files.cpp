#include "files/files.hpp"

#include <array>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <arbiter/text.hpp>

#include "files/descriptor.hpp"
#include "files/draft_file.hpp"
#include "text/encoding.hpp"

namespace arbiter {

const std::filesystem::path& installation() {
  static const auto root =
      std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
  return root;
}

void read_blocks(const std::filesystem::path& path, std::size_t limit, const OnBlock& on_block) {
  const std::string name = printable(path.string());
  const auto too_large = [&] {
    return Error(Error::OverLimit, fmt::format("{} is over the limit of {} bytes", name, limit));
  };
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (!file || ::fstat(file.get(), &status) != 0) throw system_failure("cannot read " + name);
  if (static_cast<std::size_t>(status.st_size) > limit) throw too_large();

  std::size_t room = limit;
  std::array<char, 65536> block{};
  while (const ssize_t count = ::read(file.get(), block.data(), block.size())) {
    if (count < 0 && errno != EINTR) throw system_failure("cannot read " + name);
    if (count < 0) continue;
    const std::string_view bytes(block.data(), static_cast<std::size_t>(count));
    if (bytes.size() > room) throw too_large();
    room -= bytes.size();
    on_block(bytes);
  }
}

std::string read_file(const std::filesystem::path& path, std::size_t limit) {
  std::string content;
  std::error_code unknown;
  if (const auto size = file_size(path, unknown); size <= limit) content.reserve(size);
  read_blocks(path, limit, [&](std::string_view block) { content += block; });
  return content;
}

std::string read_text_file(const std::filesystem::path& path, std::size_t limit) {
  return normalize_text(read_file(path, limit));
}

void replace_file(const std::filesystem::path& path, std::string_view content) {
  DraftFile draft(path);
  draft.append(content);
  draft.commit();
}

}  // namespace arbiter
