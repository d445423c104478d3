#pragma once

#include <algorithm>

#include <arbiter/error.hpp>
#include <arbiter/v1/game_service.pb.h>

#include "game/adaptive_level.hpp"
#include "game/status.hpp"

namespace arbiter {

// Picks from an entry's games those with the outcome and the opponent that a request asks for. No
// index has these, so one page looks at only so many games.
class EntryFilter {
 public:
  explicit EntryFilter(const v1::ListGamesRequest& request)
      : request_(&request),
        active_(request.outcome() != v1::ENTRY_OUTCOME_UNSPECIFIED || !request.opponent().empty()) {
    if (active_ && (request.name().empty() || request.event().empty() || request.search())) {
      throw Error(Error::Invalid, "outcome and opponent need an exact name and event");
    }
  }

  [[nodiscard]] bool is_spent() const { return looked_at_ == max_looked_at; }

  bool admits(const v1::GameSummary& game) {
    if (!active_) return true;
    ++looked_at_;
    const auto& names = game.names();
    const auto own = std::ranges::find(names, request_->name());
    const bool met =
        request_->opponent().empty() || std::ranges::count(names, request_->opponent()) > 0;
    return own != names.end() && met && has_outcome(game, static_cast<int>(own - names.begin()));
  }

 private:
  static constexpr int max_looked_at = 2000;

  [[nodiscard]] bool has_outcome(const v1::GameSummary& game, int seat) const {
    if (request_->outcome() == v1::ENTRY_OUTCOME_UNSPECIFIED) return true;
    const v1::Result& result = game.result();
    const bool counts = game.status() == v1::STATUS_OVER && is_decided(result.ending()) &&
                        !game.superseded() && !game.extra();
    if (!counts) return false;
    switch (request_->outcome()) {
      case v1::ENTRY_OUTCOME_WIN:
        return verdict_for(result, seat) == v1::VERDICT_WIN;
      case v1::ENTRY_OUTCOME_DRAW:
        return verdict_for(result, seat) == v1::VERDICT_DRAW;
      case v1::ENTRY_OUTCOME_LOSS:
        return verdict_for(result, seat) == v1::VERDICT_LOSS;
      default:
        return result.has_loser() && result.loser() == seat &&
               result.ending() != v1::ENDING_RESIGNED;
    }
  }

  const v1::ListGamesRequest* request_;
  bool active_;
  int looked_at_ = 0;
};

}  // namespace arbiter
