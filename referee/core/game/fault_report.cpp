#include "game/fault_report.hpp"

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "game/replay.hpp"
#include "game/time_control.hpp"
#include "messages/scene_proto.hpp"
#include "messages/scene_text.hpp"
#include "text/shell.hpp"

namespace arbiter {
namespace {

std::string last_lines(std::string_view log) {
  constexpr std::size_t max_lines = 20;
  constexpr std::size_t max_bytes = 2000;
  auto lines = split(log.substr(log.size() - std::min(log.size(), max_bytes)), "\n");
  if (lines.size() > max_lines) lines.erase(lines.begin(), lines.end() - max_lines);
  return printable(join(lines, "\n"), "\n\t");
}

std::string replay_command(const Game& game, Seat seat) {
  const v1::GameRecord& record = game.record();
  const std::string& library = game.rules().source.path;
  std::vector<std::string> words{"arbiter", "plugin",
                                 "replay",  game.seat(seat).player(),
                                 "--game",  library.empty() ? record.game() : printable(library)};
  const auto add = [&](const char* flag, const std::string& value) {
    words.insert(words.end(), {flag, value});
  };
  for (const GameOption& option : game.rules().options) {
    const auto given = record.options().find(option.key);
    if (given != record.options().end() && given->second != option.fallback) {
      add("--option", option.key + "=" + given->second);
    }
  }
  std::vector<std::string_view> moves;
  std::vector<std::string> used;
  std::size_t opening = 0;
  for (const v1::MoveRecord& move : record.moves()) {
    moves.emplace_back(move.text());
    if (move.source() == v1::MOVE_SOURCE_OPENING) opening = moves.size();
    if (is_chosen(move) && move.seat() == seat.index) {
      const Duration charged(std::max<std::int64_t>(move.charged_us(), 1));
      used.push_back(format_duration(std::chrono::ceil<std::chrono::milliseconds>(charged)));
    }
  }
  if (!moves.empty()) add("--moves", join(moves, " "));
  if (opening > 0) add("--opening", std::to_string(opening));
  add("--seed", std::to_string(game.seat(seat).seed()));
  const Budget budget = game.budget(seat);
  const auto time = [](Duration left) {
    return format_duration(std::max<Duration>(left, std::chrono::milliseconds(1)));
  };
  if (budget.bank) add("--clock", time(*budget.bank) + "+" + format_duration(budget.increment));
  if (budget.move_limit) add("--move-time", time(*budget.move_limit));
  if (budget.bank && !used.empty()) add("--used", join(used, " "));
  const v1::Ending ending = record.result().ending();
  add("--fault", ending == v1::ENDING_CRASH     ? "crash"
                 : ending == v1::ENDING_TIMEOUT ? "timeout"
                                                : "illegal-move");
  return shell_command(words);
}

}  // namespace

void report_fault(Game& game) {
  const v1::Result& result = game.record().result();
  if (!result.has_loser() || result.ending() == v1::ENDING_RESIGNED) return;
  const Seat seat{result.loser()};
  if (game.seat(seat).kind() == v1::SEAT_KIND_PERSON) return;
  v1::FaultReport& report = *game.annotate().mutable_result()->mutable_fault();
  try {
    report.set_position(draw_text(scene_to_proto(game.state().scene(seat))));
  } catch (const RulesFailure&) {
    report.set_position("The rules failed to draw it.\n");
  }
  report.set_log_tail(last_lines(game.seat(seat).log()));
  if (game.seat(seat).kind() == v1::SEAT_KIND_HOSTED) {
    report.set_replay_command(replay_command(game, seat));
  }
}

}  // namespace arbiter
