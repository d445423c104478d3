#include "terminal/play/wording.hpp"

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "messages/profile_text.hpp"
#include "terminal/play/game_session.hpp"

namespace arbiter::play {
namespace {

// "4:59", or "0:09.4" when time is short.
std::string clock_face(Duration left) {
  const auto tenths = left / std::chrono::milliseconds(100);
  if (left > Duration::zero() && tenths < 100)
    return fmt::format("0:0{}.{}", tenths / 10, tenths % 10);
  const auto seconds = std::chrono::ceil<std::chrono::seconds>(left).count();
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::string verdict_of(const GameSession& session) {
  const v1::GameView& view = session.view();
  const v1::Result& result = view.result();
  const bool played_out = result.ending() == v1::ENDING_FINISHED;
  if (!result.has_winner() && view.seats_size() == 1) {
    if (result.has_loser() || (played_out && result.scores(0) < 0)) return ": you lose.";
  }
  if (!result.has_winner()) return played_out ? ": a draw." : ".";
  if (session.shared()) return ": " + name_of(view, result.winner()) + " wins.";
  return result.winner() == view.viewer() ? ": you win!" : ": you lose.";
}

}  // namespace

std::string title_of(const v1::GameType& type, const v1::GameView& view) {
  return fmt::format("{}, game {}", type.title(), view.id());
}

std::string name_of(const v1::GameView& view, int seat) {
  const v1::SeatView& holder = view.seats(seat);
  if (holder.kind() == v1::SEAT_KIND_HOSTED && view.level() > 0) {
    return fmt::format("level {}", view.level());
  }
  return holder.name().empty() ? holder.role() : holder.name();
}

std::string seat_line(const GameSession& session, int seat) {
  const v1::GameView& view = session.view();
  const v1::SeatView& holder = view.seats(seat);
  std::string line = name_of(view, seat);
  if (line != holder.role()) line += " (" + holder.role() + ")";
  const auto& tallies = session.scene().tallies();
  if (seat < tallies.size() && !tallies[seat].empty()) line += ": " + tallies[seat];
  if (const auto left = session.time_left(seat); left && holder.kind() == v1::SEAT_KIND_PERSON) {
    line += "  [" + clock_face(*left) + "]";
  }
  return line;
}

std::string turn_line(const GameSession& session) {
  const v1::GameView& view = session.view();
  if (session.over()) {
    return std::string(trim("Game over" + verdict_of(session) + " " + view.result().reason()));
  }
  if (!view.has_to_move()) return {};
  if (view.to_move() != view.viewer()) return "Waiting for " + name_of(view, view.to_move()) + ".";
  const std::string whose = session.shared() ? name_of(view, view.viewer()) + "'s" : "Your";
  return whose + " turn. " + view.scene().prompt();
}

std::string totals_line(const v1::Profile& profile) {
  std::string line =
      fmt::format("Won {}, lost {}, drawn {}", profile.wins(), profile.losses(), profile.draws());
  if (profile.losses() == 0) return line + fmt::format(" (ratio {}:0)", profile.wins());
  return line + fmt::format(" (ratio {:.2f})", double(profile.wins()) / profile.losses());
}

std::vector<std::string> record_lines(const GameSession& session) {
  const auto& profile = session.profile();
  if (!profile) return {};
  std::vector<std::string> lines;
  if (session.type().levels() > 0) {
    lines.push_back(fmt::format("Level {} of {}", profile->level(), session.type().levels()));
  }
  lines.push_back(totals_line(*profile));
  lines.push_back("Last ten: " + recent_results(*profile));
  return lines;
}

std::vector<std::string> level_lines(const GameSession& session) {
  const auto& profile = session.profile();
  if (!profile || !session.over()) return {};
  const bool of_this_game = profile->last_game_id() == session.view().id();
  std::vector<std::string> lines{of_this_game ? profile->last_effect() : "", profile->outlook()};
  std::erase(lines, "");
  return lines;
}

}  // namespace arbiter::play
