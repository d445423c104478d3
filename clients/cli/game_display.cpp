#include "cli/game_display.hpp"

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <map>
#include <set>

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <arbiter/text.hpp>
#include <arbiter/v1/record_service.pb.h>

#include "cli/move_reports.hpp"
#include "cli/output.hpp"
#include "cli/score_graph.hpp"
#include "cli/stored_record.hpp"
#include "game/adaptive_level.hpp"
#include "game/move_report.hpp"
#include "game/replay.hpp"
#include "game/status.hpp"
#include "game/time_control.hpp"
#include "messages/scene_text.hpp"
#include "store/game_lists.hpp"

namespace arbiter::cli {
namespace {

using TextRows = std::vector<std::vector<std::string>>;
using Sorted = std::map<std::string, std::string>;

std::string local_time(std::int64_t milliseconds) {
  if (milliseconds <= 0) return {};
  const auto seconds = static_cast<std::time_t>(milliseconds / 1000);
  std::tm local{};
  return ::localtime_r(&seconds, &local) != nullptr ? fmt::format("{:%Y-%m-%d %H:%M}", local) : "";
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
  const bool is_same_name = names.size() == 2 && names[0] == names[1];
  const auto sides = is_same_name ? std::vector<std::string>{"the first", "the second"} : names;
  return {std::to_string(game.id()),
          game.game(),
          join(names, " v "),
          outcome_text(game.status(), game.result(), sides),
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
  try {
    return stored_record(connection, id);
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

std::vector<std::string> move_row(const v1::GameView& game, int index) {
  const v1::MoveRecord& move = game.moves(index);
  const bool chance = move.source() == v1::MOVE_SOURCE_CHANCE;
  std::string note;
  if (move.source() == v1::MOVE_SOURCE_FORCED) note = "forced";
  if (move.source() == v1::MOVE_SOURCE_OPENING) note = "opening";
  if (move.source() == v1::MOVE_SOURCE_DEADLINE) note = "best so far, at the deadline";
  std::vector<std::string> row{std::to_string(index + 1),
                               chance ? "chance" : game.seats(move.seat()).role(),
                               printable(move.text()),
                               milliseconds_text(move.charged_us()),
                               milliseconds_text(move.wall_us()),
                               milliseconds_text(move.cpu_us())};
  for (std::string& cell : report_cells(move.report())) row.push_back(std::move(cell));
  row.push_back(note);
  return row;
}

// What each seat printed, as far as we may see it.
class SeatLogs {
 public:
  explicit SeatLogs(const std::optional<v1::GameRecord>& record) {
    for (int seat = 0; record && seat < record->seats_size(); ++seat) {
      lines_.push_back(log_lines(record->seats(seat).log()));
    }
  }

  [[nodiscard]] std::span<const std::string_view> of(const v1::MoveRecord& move) const {
    if (!is_chosen(move) || move.seat() >= std::ssize(lines_)) return {};
    return log_of(move, lines_[move.seat()]);
  }

  // The lines that belong to none of these moves, such as those from its start or its last turn.
  [[nodiscard]] std::string rest(int seat, const v1::GameView& game, int count) const {
    const std::vector<std::string_view>& lines = lines_.at(seat);
    std::vector<bool> shown(lines.size());
    for (int index = 0; index < count; ++index) {
      if (game.moves(index).seat() != seat) continue;
      for (const std::string_view& line : of(game.moves(index))) shown[&line - lines.data()] = true;
    }
    std::string text;
    for (std::size_t at = 0; at < lines.size(); ++at) {
      if (!shown[at]) text.append(lines[at]).append(1, '\n');
    }
    return text;
  }

 private:
  std::vector<std::vector<std::string_view>> lines_;
};

void print_move_log(std::span<const std::string_view> lines, bool in_full) {
  constexpr std::size_t usual_lines = 3;
  if (!in_full && lines.size() > usual_lines + 1) {
    fmt::print("     | ({} earlier lines, which --logs shows)\n", lines.size() - usual_lines);
    lines = lines.last(usual_lines);
  }
  for (const std::string_view line : lines) fmt::print("     | {}\n", printable(line, "\t"));
}

void print_moves(const v1::GameView& game, int first, int last, const SeatLogs& logs,
                 bool whole_logs) {
  TextRows rows;
  for (int index = first; index < last; ++index) rows.push_back(move_row(game, index));
  fmt::print("\n");
  std::vector<std::string> headings{"No.", "Seat", "Move", "Clock ms", "Wall ms", "CPU ms"};
  for (std::string& heading : report_headings()) headings.push_back(std::move(heading));
  headings.emplace_back();
  print_used_columns(std::move(headings), std::move(rows), [&](std::size_t row) {
    print_move_log(logs.of(game.moves(first + static_cast<int>(row))), whole_logs);
  });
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
  print_section("Where it was", result.fault().backtrace());
  print_section("The position that the player saw", result.fault().position());
  print_section("The end of its log", result.fault().log_tail());
  print_section("To put the same turn to it again", result.fault().replay_command());
}

boost::json::value json_with_logs(const v1::GameView& game, const SeatLogs& logs) {
  boost::json::value json = to_json(game);
  for (int index = 0; index < game.moves_size(); ++index) {
    std::string log;
    for (const std::string_view line : logs.of(game.moves(index))) log.append(line).append(1, '\n');
    json.at("moves").at(index).as_object()["log"] = log;
  }
  return json;
}

// For the seats that reported scores, or for all if none did.
void print_graphs(const Connection& connection, const v1::GameView& game,
                  const v1::GameRecord& record) {
  std::set<int> scoring;
  for (const v1::MoveRecord& move : record.moves()) {
    if (move.report().has_score()) scoring.insert(move.seat());
  }
  Reviewer reviewer(connection);
  for (int seat = 0; seat < game.seats_size(); ++seat) {
    if (scoring.empty() || scoring.contains(seat)) {
      print_score_graph(reviewer, record, seat, game.seats(seat).role());
    }
  }
}

// Where the request names no player, any seat will do.
bool has_result(const v1::GameSummary& game, const v1::ListGamesRequest& request,
                ResultFilter wanted) {
  const v1::Result& result = game.result();
  if (wanted == ResultFilter::Any) return true;
  if (game.status() != v1::STATUS_OVER || !is_decided(result.ending())) return false;
  const GameFilter filter{.name = request.name(), .search = request.search()};
  for (int seat = 0; seat < game.names_size(); ++seat) {
    if (!request.name().empty() && !fits_name(filter, game.names(seat))) continue;
    const v1::Verdict verdict = verdict_for(result, seat);
    const bool forfeited =
        result.has_loser() && result.loser() == seat && result.ending() != v1::ENDING_RESIGNED;
    if ((wanted == ResultFilter::Win && verdict == v1::VERDICT_WIN) ||
        (wanted == ResultFilter::Draw && verdict == v1::VERDICT_DRAW) ||
        (wanted == ResultFilter::Loss && verdict == v1::VERDICT_LOSS) ||
        (wanted == ResultFilter::Forfeit && forfeited)) {
      return true;
    }
  }
  return false;
}

}  // namespace

void list_games(const Connection& connection, v1::ListGamesRequest request, ResultFilter result,
                int limit, bool json) {
  request.set_page_size(limit == 0 || result != ResultFilter::Any ? 1000
                                                                  : std::min(limit, 999) + 1);
  TextRows rows;
  boost::json::array objects;
  int listed = 0;
  bool more = false;
  connection.list<v1::ListGamesResponse>(request, [&](const v1::ListGamesResponse& page) {
    for (const std::int64_t id : page.damaged_game_ids()) {
      warn(fmt::format("game {} is damaged, and is left out", id));
    }
    for (const v1::GameSummary& game : page.games()) {
      if (!has_result(game, request, result)) continue;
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
  const auto record = fetch_record(connection, flags.id);
  const SeatLogs logs(record);
  if (flags.json) return print_json(json_with_logs(shown, logs));

  print_heading(game, record);
  for (int index = 0; flags.boards && index < count; ++index) {
    print_moves(game, index, index + 1, logs, flags.logs);
    print_position(fetch_view(connection, flags.id, index + 1));
  }
  if (!flags.boards || count == 0) {
    print_moves(game, 0, count, logs, flags.logs);
    print_position(shown);
  }
  print_outcome(game);
  if (flags.graph) {
    if (!record || game.status() != v1::STATUS_OVER)
      throw Error(Error::Refused, "only a game that is over has a graph");
    print_graphs(connection, game, *record);
  }
  if (!flags.logs) return;
  if (!record) return warn("the logs of this game cannot be seen until it is over");
  for (int seat = 0; seat < record->seats_size(); ++seat) {
    const std::string rest = logs.rest(seat, game, count);
    const bool is_whole = rest.size() >= record->seats(seat).log().size();
    print_section((is_whole ? "" : "The rest of ") + game.seats(seat).role() + "'s log", rest);
  }
}

}  // namespace arbiter::cli
