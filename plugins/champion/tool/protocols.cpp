#include "champion/tool/protocols.hpp"

#include <istream>

#include <arbiter/error.hpp>

namespace arbiter::champion {

std::optional<std::string> read_command(std::istream& in) {
  constexpr std::size_t max_line_bytes = 64 << 10;
  std::string line;
  for (char next = 0; in.get(next) && next != '\n';) {
    if (line.size() == max_line_bytes) throw Error(Error::OverLimit, "a command is at most 64 KB");
    line += next;
  }
  if (!in && line.empty()) return std::nullopt;
  return line;
}

}  // namespace arbiter::champion
