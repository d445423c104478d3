#include "terminal/play/tickets.hpp"

#include <fmt/core.h>

#include <arbiter/text.hpp>

namespace arbiter::play {
namespace {

namespace fs = std::filesystem;

fs::path ticket_file(const Client& client, std::int64_t game_id) {
  return client.ticket_folder / std::to_string(game_id);
}

}  // namespace

// A line for each seat: its number and its token.
Seating keep_tickets(const Client& client, std::int64_t game_id, const Tickets& tickets) {
  Seating seating{game_id};
  std::string text;
  for (const v1::Ticket& ticket : tickets) {
    seating.tokens[ticket.seat()] = ticket.seat_token();
    text += fmt::format("{} {}\n", ticket.seat(), ticket.seat_token());
  }
  if (!client.ticket_folder.empty()) {
    client.files.replace(ticket_file(client, game_id), text);
    fs::permissions(ticket_file(client, game_id), fs::perms::owner_read | fs::perms::owner_write);
  }
  return seating;
}

Seating kept_tickets(const Client& client, std::int64_t game_id) {
  Seating seating{game_id};
  const fs::path file = ticket_file(client, game_id);
  if (client.ticket_folder.empty() || !exists(file)) return seating;
  const std::string text = client.files.read_text(file);
  for (const std::string_view line : split(text, "\n")) {
    const auto words = split(line);
    const auto seat = words.size() == 2 ? parse_number<int>(words[0]) : std::nullopt;
    if (seat) seating.tokens[*seat] = printable(words[1]);
  }
  return seating;
}

void forget_tickets(const Client& client, std::int64_t game_id) {
  std::error_code ignored;
  if (!client.ticket_folder.empty()) fs::remove(ticket_file(client, game_id), ignored);
}

}  // namespace arbiter::play
