#include "gateway/inbox.hpp"

#include <utility>

namespace arbiter::gateway {
namespace {

using course::Command;

// The rest of a comment may be still to come, and would be taken for a command.
bool is_whole_command(std::string_view text) {
  const Command::Kind kind = course::parse_command(text).kind;
  return kind != Command::Unknown && kind != Command::Blank &&
         text.find(';') == std::string_view::npos;
}

}  // namespace

std::string Inbox::receive(std::string_view bytes, course::Instant now) {
  course::TelnetFilter::Filtered filtered = telnet_.feed(bytes);
  for (const course::Line& line : reader_.feed(filtered.text, now)) add(line, now);
  if (filtered.are_you_there) filtered.answers += "; Yes, the server is here.\r\n";
  return std::move(filtered.answers);
}

void Inbox::end(course::Instant now) {
  ended_ = true;
  if (const auto line = reader_.take_rest()) add(*line, now);
}

void Inbox::advance(course::Instant now) {
  if (const auto line = reader_.take_after_silence(now, is_whole_command)) add(*line, now);
}

void Inbox::add(const course::Line& line, course::Instant now) {
  last_heard_ = now;
  if (auto comment = course::comment_in(line.text)) comments_.push_back(std::move(*comment));
  Command command = line.too_long ? Command{} : course::parse_command(line.text);
  if (command.kind == Command::Blank || command.kind == Command::Acknowledge) return;
  commands_.push_back({std::move(command), line.bare_nul});
}

}  // namespace arbiter::gateway
