#include "agents/engine_replies.hpp"

#include <arbiter/text.hpp>

namespace arbiter {
namespace {

// What follows `mark`, unless the mark goes on, as in the rule of a banner.
std::optional<std::string_view> after_mark(std::string_view line, std::string_view mark) {
  if (!line.starts_with(mark)) return std::nullopt;
  line.remove_prefix(mark.size());
  if (line.starts_with(mark.back())) return std::nullopt;
  return trim(line);
}

}  // namespace

bool EngineOutput::pass_lines(const Listener& listener) {
  std::size_t start = 0;
  bool complete = false;
  for (auto end = unread_.find('\n'); !complete && end != std::string::npos;
       end = unread_.find('\n', start)) {
    complete = listener(trim(std::string_view(unread_).substr(start, end - start)));
    start = end + 1;
  }
  unread_.erase(0, start);
  return complete;
}

std::optional<GtpResponse> parse_gtp_response(std::string_view line) {
  const bool refused = line.starts_with('?');
  const auto text = after_mark(line, refused ? "?" : "=");
  if (!text) return std::nullopt;
  return GtpResponse{refused, lower_case(*text)};
}

std::optional<std::string> parse_nboard_move(std::string_view line) {
  const auto text = after_mark(line, "===");
  if (!text) return std::nullopt;
  const std::string move = lower_case(text->substr(0, text->find_first_of("/ \t")));
  return move == "pa" ? "pass" : move;
}

// A prompt may come before it.
bool is_nboard_pong(std::string_view line, int ping) {
  return line.ends_with("pong " + std::to_string(ping));
}

}  // namespace arbiter
