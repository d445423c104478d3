#include "cli/game_display.hpp"

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <map>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <arbiter/text.hpp>
#include <arbiter/v1/record_service.pb.h>

#include "cli/output.hpp"
#include "game/time_control.hpp"
#include "messages/scene_text.hpp"

namespace arbiter::cli {
namespace {

using TextRows = std::vector<std::vector<std::string>>;
using Sorted = std::map<std::string, std::string>;

// "ENDING_ILLEGAL_MOVE" as "illegal move".
std::string enum_words(const std::string& name) {
  return lower_case(join(split(name.substr(name.find('_') + 1), "_"), " "));
}

std::string local_time(std::int64_t milliseconds) {
  if (milliseconds <= 0) return {};
  return fmt::format("{:%Y-%m-%d %H:%M}",
                     fmt::localtime(static_cast<std::time_t>(milliseconds / 1000)));
}

// Imported games have no times, and most games no event.
void print_used_columns(std::vector<std::string> headings, TextRows rows) {
  for (auto column = std::ssize(headings) - 1; column >= 0; --column) {
    if (std::ranges::any_of(rows, [&](const auto& row) { return !row[column].empty(); })) continue;
    headings.erase(headings.begin() + column);
    for (auto& row : rows) row.erase(row.begin() + column);
  }
  if (!rows.empty()) print_table(headings, rows);
}

std::string shown_name(const std::string& name) { return name.empty() ? "?" : printable(name); }

// "Ada won 36-28", "Ada won (timeout)", "draw 32-32", "suspended". The winner's score is first.
std::string outcome_text(v1::Status status, const v1::Result& result,
                         const std::vector<std::string>& names) {
  if (status != v1::STATUS_OVER) return enum_words(v1::Status_Name(status));
  const std::string won = result.has_winner() ? names.at(result.winner()) + " won" : "";
  std::string ending = enum_words(v1::Ending_Name(result.ending()));
  if (result.ending() != v1::ENDING_FINISHED) {
    return won.empty() ? ending : fmt::format("{} ({})", won, ending);
  }
  const std::string no_winner = names.size() > 1 ? "draw" : "scored";
  std::vector<double> scores(result.scores().begin(), result.scores().end());
  if (result.winner() == 1) std::ranges::reverse(scores);
  return fmt::format("{} {}", won.empty() ? no_winner : won, fmt::join(scores, "-"));
}

std::vector<std::string> summary_row(const v1::GameSummary& game) {
  std::vector<std::string> names;
  for (const std::string& name : game.names()) names.push_back(shown_name(name));
  return {std::to_string(game.id()),
          game.game(),
          join(names, " v "),
          outcome_text(game.status(), game.result(), names),
          std::to_string(game.move_count()),
          local_time(game.started_ms()),
          printable(game.event()) + (game.superseded() ? " (superseded)" : "") +
              (game.extra() ? " (extra)" : "")};
}

v1::GameView fetch_view(const Connection& connection, std::int64_t id, std::optional<int> moves) {
  v1::GetGameRequest request;
  request.set_game_id(id);
  request.set_with_scene(true);
  if (moves) request.set_move_count(*moves);
  return connection.call<v1::GetGameResponse>(request).game();
}

// Nothing where the record is not ours to see, as while it holds secrets.
std::optional<v1::GameRecord> fetch_record(const Connection& connection, std::int64_t id) {
  v1::GetRecordRequest request;
  request.set_game_id(id);
  try {
    return connection.call<v1::GetRecordResponse>(request).record();
  } catch (const Error& error) {
    if (error.kind() == Error::Denied || error.kind() == Error::Refused) return std::nullopt;
    throw;
  }
}

void print_heading(const v1::GameView& game, const std::optional<v1::GameRecord>& record) {
  std::vector<std::string> facts{game.game()};
  for (const auto& [key, value] : Sorted(game.options().begin(), game.options().end())) {
    facts.push_back(fmt::format("{}={}", key, printable(value)));
  }
  fmt::print("Game {}: {}\n", game.id(), join(facts, ", "));
  for (const v1::SeatView& seat : game.seats()) {
    fmt::print("{}: {}, {}\n", seat.role(), shown_name(seat.name()), describe(seat.clock()));
  }
  if (!game.event().empty()) fmt::print("Event: {}\n", printable(game.event()));
  if (game.started_ms() > 0) fmt::print("Started: {}\n", local_time(game.started_ms()));
  if (!record) return;
  for (const auto& [name, value] : Sorted(record->tags().begin(), record->tags().end())) {
    fmt::print("{}: {}\n", printable(name), printable(value));
  }
}

std::string milliseconds_text(std::int64_t microseconds) {
  return microseconds == 0 ? "" : fmt::format("{:.3f}", static_cast<double>(microseconds) / 1e3);
}

std::vector<std::string> move_row(const v1::GameView& game, int index) {
  const v1::MoveRecord& move = game.moves(index);
  const bool chance = move.source() == v1::MOVE_SOURCE_CHANCE;
  std::string note;
  if (move.source() == v1::MOVE_SOURCE_FORCED) note = "forced";
  if (move.source() == v1::MOVE_SOURCE_OPENING) note = "opening";
  if (move.source() == v1::MOVE_SOURCE_DEADLINE) note = "best so far, at the deadline";
  return {std::to_string(index + 1),
          chance ? "chance" : game.seats(move.seat()).role(),
          printable(move.text()),
          milliseconds_text(move.charged_us()),
          milliseconds_text(move.wall_us()),
          milliseconds_text(move.cpu_us()),
          note};
}

void print_moves(const v1::GameView& game, int first, int last) {
  TextRows rows;
  for (int index = first; index < last; ++index) rows.push_back(move_row(game, index));
  fmt::print("\n");
  print_used_columns({"No.", "Seat", "Move", "Clock ms", "Wall ms", "CPU ms", ""}, rows);
}

void print_position(const v1::GameView& game) { fmt::print("\n{}", draw_text(game.scene())); }

void print_section(std::string_view heading, std::string_view text) {
  if (text.empty()) return;
  fmt::print("\n{}:\n{}{}", heading, printable(text, "\n\t"), text.ends_with('\n') ? "" : "\n");
}

void print_outcome(const v1::GameView& game) {
  std::vector<std::string> roles;
  for (const v1::SeatView& seat : game.seats()) roles.push_back(seat.role());
  const v1::Result& result = game.result();
  fmt::print("\nResult: {}\n", outcome_text(game.status(), result, roles));
  if (!result.reason().empty()) fmt::print("Reason: {}\n", printable(result.reason()));
  print_section("The position that the player saw", result.fault().position());
  print_section("The end of its log", result.fault().log_tail());
  print_section("To put the same turn to it again", result.fault().replay_command());
}

}  // namespace

void list_games(const Connection& connection, v1::ListGamesRequest request, int limit, bool json) {
  request.set_page_size(limit == 0 ? 1000 : std::min(limit, 999) + 1);
  TextRows rows;
  boost::json::array objects;
  int listed = 0;
  bool more = false;
  connection.list<v1::ListGamesResponse>(request, [&](const v1::ListGamesResponse& page) {
    for (const std::int64_t id : page.damaged_game_ids()) {
      warn(fmt::format("game {} is damaged, and is left out", id));
    }
    for (const v1::GameSummary& game : page.games()) {
      more = limit > 0 && listed == limit;
      if (more) return false;
      if (json) objects.push_back(to_json(game));
      if (!json) rows.push_back(summary_row(game));
      ++listed;
    }
    return true;
  });
  if (json) return print_json({{"games", std::move(objects)}});
  if (rows.empty()) return fmt::print("No games.\n");
  print_used_columns({"Id", "Game", "Players", "Result", "Moves", "Started", "Event"},
                     std::move(rows));
  std::fflush(stdout);
  if (more) fmt::print(stderr, "These are the newest {}; --limit 0 lists all.\n", limit);
}

void show_game(const Connection& connection, const ShowFlags& flags) {
  const v1::GameView game = fetch_view(connection, flags.id, std::nullopt);
  const int count = flags.after_move.value_or(game.moves_size());
  if (count > game.moves_size()) {
    throw Error(Error::Invalid, fmt::format("game {} has {} moves", flags.id, game.moves_size()));
  }
  const v1::GameView shown = flags.after_move ? fetch_view(connection, flags.id, count) : game;
  if (flags.json) return print_json(to_json(shown));

  const auto record = fetch_record(connection, flags.id);
  print_heading(game, record);
  for (int index = 0; flags.boards && index < count; ++index) {
    print_moves(game, index, index + 1);
    print_position(fetch_view(connection, flags.id, index + 1));
  }
  if (!flags.boards || count == 0) {
    print_moves(game, 0, count);
    print_position(shown);
  }
  print_outcome(game);
  if (!flags.logs) return;
  if (!record) return warn("the logs of this game cannot be seen until it is over");
  for (int seat = 0; seat < record->seats_size(); ++seat) {
    print_section(game.seats(seat).role() + "'s log", record->seats(seat).log());
  }
}

}  // namespace arbiter::cli
