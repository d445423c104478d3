#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>

#include "course/command.hpp"
#include "course/line_reader.hpp"
#include "course/telnet.hpp"

namespace arbiter::gateway {

// A command, and how it came.
struct Order {
  course::Command command;
  bool bare_nul = false;
};

// Turns a client's bytes into a queue of the commands that need an answer.
class Inbox {
 public:
  Inbox(std::size_t longest_line, course::Instant now) : reader_(longest_line), last_heard_(now) {}

  // Returns what telnet's commands must be answered with.
  std::string receive(std::string_view bytes, course::Instant now);
  void end(course::Instant now);
  // Takes a command that has no ending, if the deadline has passed.
  void advance(course::Instant now);
  void restart_silence(course::Instant now) { reader_.restart_silence(now); }
  [[nodiscard]] course::Instant deadline() const { return reader_.deadline(); }

  std::deque<Order>& orders() { return orders_; }
  [[nodiscard]] const std::deque<Order>& orders() const { return orders_; }
  [[nodiscard]] bool ended() const { return ended_; }
  // When the last whole line came.
  [[nodiscard]] course::Instant last_heard() const { return last_heard_; }

 private:
  void add(const course::Line& line, course::Instant now);

  course::TelnetFilter telnet_;
  course::LineReader reader_;
  std::deque<Order> orders_;
  course::Instant last_heard_;
  bool ended_ = false;
};

}  // namespace arbiter::gateway
