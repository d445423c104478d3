#include "gateway/translate.hpp"

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "api/name_refusal.hpp"
#include "log/log.hpp"
#include "messages/profile_text.hpp"

namespace arbiter::gateway {
namespace {

Color color_of(int seat) { return seat == 0 ? Color::Black : Color::White; }

Ending::Kind ending_kind(const v1::GameView& view) {
  if (view.status() == v1::STATUS_SUSPENDED) return Ending::Suspended;
  switch (view.result().ending()) {
    case v1::ENDING_FINISHED:
      return Ending::Finished;
    case v1::ENDING_RESIGNED:
      return Ending::Resigned;
    case v1::ENDING_TIMEOUT:
      return Ending::Timeout;
    case v1::ENDING_ILLEGAL_MOVE:
      return Ending::Illegal;
    case v1::ENDING_CRASH:
      return Ending::Crash;
    case v1::ENDING_ABORTED:
      return Ending::Aborted;
    default:
      return Ending::Void;
  }
}

std::optional<Snapshot> to_snapshot(const v1::GameView& view) {
  if (view.status() == v1::STATUS_WAITING) return std::nullopt;
  const auto first = view.options().find("first");
  const bool white_first = first != view.options().end() && lower_case(first->second) == "white";
  Snapshot snapshot{course::Game(white_first ? Color::White : Color::Black),
                    color_of(view.viewer())};
  for (const v1::MoveRecord& move : view.moves()) {
    if (const auto square = Square::parse(move.text())) snapshot.game.play(*square);
  }
  if (view.status() == v1::STATUS_PLAYING) {
    snapshot.our_turn = view.has_to_move() && view.to_move() == view.viewer() &&
                        snapshot.game.mover() == snapshot.color;
    return snapshot;
  }
  Ending ending{ending_kind(view)};
  if (view.result().has_winner()) ending.winner = color_of(view.result().winner());
  snapshot.ending = ending;
  return snapshot;
}

}  // namespace

GameCreation game_against_ai(Color first, Color held, const v1::SeatSpec& seat,
                             const Opponent& opponent, const Settings& settings) {
  GameCreation creation;
  v1::SeatSpec ai;
  ai.set_player(opponent.name);
  const auto mapped = settings.players.find(opponent.name);
  if (!opponent.is_plugin && mapped != settings.players.end()) {
    ai.set_player(mapped->second);
    creation.authority = Authority::Operator;
    creation.explain = [difficulty = opponent.name](const Error& error) {
      if (error.kind() == Error::Unavailable || error.kind() == Error::OverLimit) return error;
      if (is_about_a_name(error)) return error;
      log_warning("--{}: {}", difficulty, error.what());
      return Error(Error::Failed, "This server's " + difficulty + " AI is out of order.");
    };
  }
  creation.request.set_game(course_game);
  (*creation.request.mutable_options())["first"] = lower_case(to_string(first));
  *creation.request.add_seats() = held == Color::Black ? seat : ai;
  *creation.request.add_seats() = held == Color::Black ? ai : seat;
  return creation;
}

Update to_update(const v1::GameView& view) {
  return {view.sequence(), view.turn(), to_snapshot(view)};
}

Standing to_standing(const v1::Profile& profile) {
  const std::string ratio =
      profile.losses() == 0
          ? ""
          : fmt::format(" (ratio {:.2f})", static_cast<double>(profile.wins()) / profile.losses());
  return {fmt::format("Level {}. Wins {}, losses {}{}, draws {}. Last ten: {}.", profile.level(),
                      profile.wins(), profile.losses(), ratio, profile.draws(),
                      recent_results(profile, "none")),
          profile.last_effect(), profile.outlook()};
}

}  // namespace arbiter::gateway
