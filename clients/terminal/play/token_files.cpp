#include "terminal/play/token_files.hpp"

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "files/files.hpp"

namespace arbiter::play {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_file_bytes = 4096;

fs::path token_file(const Context& context, std::int64_t game_id) {
  return context.token_folder / std::to_string(game_id);
}

}  // namespace

// A line for each seat: its number and its token.
LocalSeats save_tokens(const Context& context, std::int64_t game_id,
                       const google::protobuf::RepeatedPtrField<v1::Ticket>& tickets) {
  LocalSeats seats{game_id};
  std::string text;
  for (const v1::Ticket& ticket : tickets) {
    seats.tokens[ticket.seat()] = ticket.seat_token();
    text += fmt::format("{} {}\n", ticket.seat(), ticket.seat_token());
  }
  if (!context.token_folder.empty()) {
    replace_file(token_file(context, game_id), text);
    fs::permissions(token_file(context, game_id), fs::perms::owner_read | fs::perms::owner_write);
  }
  return seats;
}

LocalSeats load_tokens(const Context& context, std::int64_t game_id) {
  LocalSeats seats{game_id};
  const fs::path file = token_file(context, game_id);
  if (context.token_folder.empty() || !exists(file)) return seats;
  const std::string text = read_text_file(file, max_file_bytes);
  for (const std::string_view line : split(text, "\n")) {
    const auto words = split(line);
    const auto seat = words.size() == 2 ? parse_number<int>(words[0]) : std::nullopt;
    if (seat) seats.tokens[*seat] = printable(words[1]);
  }
  return seats;
}

void delete_tokens(const Context& context, std::int64_t game_id) {
  std::error_code ignored;
  if (!context.token_folder.empty()) fs::remove(token_file(context, game_id), ignored);
}

}  // namespace arbiter::play
