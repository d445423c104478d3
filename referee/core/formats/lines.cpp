#include "formats/lines.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "files/descriptor.hpp"
#include "text/encoding.hpp"

namespace arbiter::formats {
namespace {

constexpr std::size_t largest_utf16_file = 32 << 20;

// Empty at the end of the input.
std::string read_block(std::istream& input) {
  std::string block(1 << 16, '\0');
  input.read(block.data(), std::ssize(block));
  if (input.bad()) throw system_failure("cannot read it");
  block.resize(static_cast<std::size_t>(input.gcount()));
  return block;
}

std::string read_utf16(std::istream& input, std::string bytes) {
  while (input) {
    bytes += read_block(input);
    if (bytes.size() > largest_utf16_file) {
      throw Error(Error::OverLimit, "a UTF-16 file may have 32 MiB at most; save it as UTF-8");
    }
  }
  return normalize_text(std::move(bytes));
}

class LineCutter {
 public:
  explicit LineCutter(const OnLine& on_line) : on_line_(on_line) {}

  void take(std::string_view bytes) {
    for (const char byte : bytes) {
      if (byte == '\r' || (byte == '\n' && previous_ != '\r')) end_line();
      if (byte != '\r' && byte != '\n') add(byte);
      previous_ = byte;
    }
  }

  void end_line() {
    constexpr char dos_end_of_file = '\x1a';
    if (line_.ends_with(dos_end_of_file)) line_.pop_back();
    if (std::ranges::any_of(line_, [](unsigned char byte) { return byte >= 0x80; })) {
      line_ = normalize_text(std::move(line_));
    }
    if (!trim(line_).empty()) on_line_(number_, trim(line_));
    line_.clear();
    ++number_;
  }

 private:
  void add(char byte) {
    if (byte == '\0') {
      throw Error(Error::BadData,
                  fmt::format("line {} has a zero byte, so this is not UTF-8 text", number_));
    }
    if (line_.size() == longest_line) {
      throw Error(Error::OverLimit, fmt::format("line {} is over the limit of 16 MiB", number_));
    }
    line_ += byte;
  }

  const OnLine& on_line_;
  std::string line_;
  std::int64_t number_ = 1;
  char previous_ = 0;
};

}  // namespace

void read_lines(std::istream& input, const OnLine& on_line) {
  std::string block = read_block(input);
  if (block.starts_with("\xff\xfe") || block.starts_with("\xfe\xff")) {
    block = read_utf16(input, std::move(block));
  }
  LineCutter cutter(on_line);
  for (; !block.empty(); block = read_block(input)) cutter.take(block);
  cutter.end_line();
}

void append_line(std::string& game_text, std::int64_t number, std::string_view line) {
  if (game_text.size() + line.size() > longest_game_text) {
    throw Error(Error::OverLimit,
                fmt::format("line {}: a game is over the limit of 1 MiB", number));
  }
  game_text.append(line) += '\n';
}

void skip_title(std::size_t& skipped, std::string_view line) {
  skipped += line.size() + 1;
  if (skipped > longest_game_text) throw Error(Error::OverLimit, "its first MiB holds no game");
}

}  // namespace arbiter::formats
