#include "formats/lines.hpp"

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "log/log.hpp"
#include "text/encoding.hpp"

namespace arbiter::formats {
namespace {

constexpr std::size_t max_line_bytes = 16 << 20;
constexpr std::size_t max_game_bytes = 1 << 20;

// It does not end within a character of UTF-8, which has three continuation bytes at most.
std::string read_block(std::istream& input) {
  std::string block(1 << 16, '\0');
  input.read(block.data(), std::ssize(block));
  block.resize(static_cast<std::size_t>(input.gcount()));
  for (int added = 0; added < 3 && input && (input.peek() & 0xc0) == 0x80; ++added) {
    block += static_cast<char>(input.get());
  }
  return block;
}

class LineCutter {
 public:
  explicit LineCutter(const OnLine& on_line) : on_line_(on_line) {}

  void take(std::string_view block, bool is_last) {
    std::string text;
    try {
      text = decoder_.decode(block, is_last);
    } catch (const Error& error) {
      throw error.at(fmt::format("in or after line {}", number_));
    }
    for (const char byte : text) {
      if (byte == '\n') {
        end_line();
      } else {
        add(byte);
      }
    }
    if (is_last) end_line();
  }

 private:
  void add(char byte) {
    if (byte == '\0') {
      throw Error(Error::BadData,
                  fmt::format("line {} has a zero byte, so this is not UTF-8 text", number_));
    }
    if (line_.size() == max_line_bytes) {
      throw Error(Error::OverLimit, fmt::format("line {} is over the limit of 16 MiB", number_));
    }
    line_ += byte;
  }

  void end_line() {
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";  // where two files were joined
    if (line_.starts_with(byte_order_mark)) line_.erase(0, byte_order_mark.size());
    if (!trim(line_).empty()) on_line_(number_, line_);
    line_.clear();
    ++number_;
  }

  const OnLine& on_line_;
  TextDecoder decoder_;
  std::string line_;
  std::int64_t number_ = 1;
};

}  // namespace

void read_lines(std::istream& input, const OnLine& on_line) {
  read_untrimmed_lines(
      input, [&](std::int64_t number, std::string_view line) { on_line(number, trim(line)); });
}

void read_untrimmed_lines(std::istream& input, const OnLine& on_line) {
  LineCutter cutter(on_line);
  for (bool is_last = false; !is_last;) {
    const std::string block = read_block(input);
    is_last = !input.good();
    cutter.take(block, is_last);
  }
}

void require_game_size(std::int64_t number, std::size_t bytes) {
  if (bytes <= max_game_bytes) return;
  throw Error(Error::OverLimit, fmt::format("line {}: a game is over the limit of 1 MiB", number));
}

void append_line(std::string& game_text, std::int64_t number, std::string_view line) {
  require_game_size(number, game_text.size() + line.size());
  game_text.append(line) += '\n';
}

void skip_title(std::size_t& skipped, std::string_view line) {
  skipped += line.size() + 1;
  if (skipped > max_game_bytes) throw Error(Error::OverLimit, "its first MiB holds no game");
  if (!line.empty()) log_debug("passed over {}, which is no game", quote(line));
}

}  // namespace arbiter::formats
