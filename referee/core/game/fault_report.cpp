#include "game/fault_report.hpp"

#include <fmt/core.h>

#include <arbiter/text.hpp>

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
  std::vector<std::string> words{"arbiter", "plugin",     "replay", game.seat(seat).player(),
                                 "--game",  record.game()};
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
  for (const v1::MoveRecord& move : record.moves()) moves.emplace_back(move.text());
  if (!moves.empty()) add("--moves", join(moves, " "));
  add("--seed", std::to_string(game.seat(seat).seed()));
  const Budget budget = game.budget(seat);
  const auto time = [](Duration left) {
    return format_duration(std::max<Duration>(left, std::chrono::milliseconds(1)));
  };
  if (budget.bank) add("--clock", time(*budget.bank) + "+" + format_duration(budget.increment));
  if (budget.move_limit) add("--move-time", time(*budget.move_limit));
  return shell_command(words);
}

}  // namespace

void report_fault(Game& game) {
  const v1::Result& result = game.record().result();
  if (!result.has_loser() || result.ending() == v1::ENDING_RESIGNED) return;
  const Seat seat{result.loser()};
  if (game.seat(seat).kind() == v1::SEAT_KIND_PERSON) return;
  v1::FaultReport& report = *game.annotate().mutable_result()->mutable_fault();
  report.set_position(draw_text(scene_to_proto(game.state().scene(seat))));
  report.set_log_tail(last_lines(game.seat(seat).log()));
  if (game.seat(seat).kind() == v1::SEAT_KIND_HOSTED) {
    report.set_replay_command(replay_command(game, seat));
  }
}

}  // namespace arbiter
