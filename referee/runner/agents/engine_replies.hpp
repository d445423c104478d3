// What an engine prints, which may be anything: its lines, and what they mean in each protocol.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace arbiter {

class EngineOutput {
 public:
  // Is given each line, trimmed, and returns true for the one that ends a reply.
  using Listener = std::function<bool(std::string_view line)>;

  static constexpr std::size_t longest_line = std::size_t{1} << 20U;

  void add(std::string_view bytes) { unread_ += bytes; }

  // True if the reply has ended. The lines after it are kept for the next.
  bool pass_lines(const Listener& listener);

  // What no listener has been given, such as a line that was never ended.
  std::string take_rest() { return std::exchange(unread_, {}); }

  // Whether the next line is too long, ended or not.
  [[nodiscard]] bool is_overlong() const {
    return unread_.size() > longest_line && unread_.find('\n') > longest_line;
  }

 private:
  std::string unread_;
};

struct GtpResponse {
  bool refused = false;
  std::string text;  // in lower case
};

// From "= F5" or "? illegal move". Empty for any other line.
std::optional<GtpResponse> parse_gtp_response(std::string_view line);

// "f5" from "=== F5", "=== F5/1.50/0.2" or "=== F5 1.50 0.2", and "pass" from "=== PA". Empty for
// any other line.
std::optional<std::string> parse_nboard_move(std::string_view line);

bool is_nboard_pong(std::string_view line, int ping);

}  // namespace arbiter
