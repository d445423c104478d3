#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "course/command.hpp"
#include "course/line_reader.hpp"
#include "course/telnet.hpp"

namespace arbiter::gateway {

// A command, and how it came.
struct ReceivedCommand {
  course::Command command;
  bool bare_nul = false;
};

// Turns a client's bytes into a queue of the commands that need an answer.
class Inbox {
 public:
  Inbox(std::size_t max_line_bytes, course::Instant now)
      : reader_(max_line_bytes), last_heard_(now) {}

  // Returns what telnet's commands must be answered with.
  std::string receive(std::string_view bytes, course::Instant now);
  void end(course::Instant now);
  // Takes a command that has no ending, if the deadline has passed.
  void advance(course::Instant now);
  void restart_silence(course::Instant now) { reader_.restart_silence(now); }
  [[nodiscard]] course::Instant deadline() const { return reader_.deadline(); }

  std::deque<ReceivedCommand>& commands() { return commands_; }
  [[nodiscard]] const std::deque<ReceivedCommand>& commands() const { return commands_; }
  // The comments since the last call, made printable.
  std::vector<std::string> take_comments() { return std::exchange(comments_, {}); }
  [[nodiscard]] bool ended() const { return ended_; }
  // When the last whole line came.
  [[nodiscard]] course::Instant last_heard() const { return last_heard_; }

 private:
  void add(const course::Line& line, course::Instant now);

  course::TelnetFilter telnet_;
  course::LineReader reader_;
  std::deque<ReceivedCommand> commands_;
  std::vector<std::string> comments_;
  course::Instant last_heard_;
  bool ended_ = false;
};

}  // namespace arbiter::gateway
