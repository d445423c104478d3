#pragma once

#include <functional>
#include <optional>
#include <stop_token>

#include "live/referee.hpp"
#include "play/game_plan.hpp"

namespace arbiter {

struct SeriesSettings {
  int jobs = 1;
  bool reuse = false;      // a host serves many games
  std::stop_token stop{};  // games under way are then dropped
};

// Plays games between hosted players, `jobs` at a time, until `next` has no more. `next` is called
// by one thread at a time, and may run a few hundred games ahead of `report`, and beside it.
// `report` is called on this thread, for each game once it is stored, in no fixed order. A void
// game is played again; if that keeps happening, or the store fails, this throws the cause. A game
// that the operator aborted is reported as such.
void play_series(Referee& referee, const SeriesSettings& settings,
                 const std::function<std::optional<GamePlan>()>& next,
                 const std::function<void(const v1::GameRecord&)>& report);

}  // namespace arbiter
