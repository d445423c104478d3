#include "tournament/scheduled_game.hpp"

#include <algorithm>
#include <functional>

#include <boost/container_hash/hash.hpp>

namespace arbiter::tournament {
namespace {

std::uint64_t fingerprint_of(const v1::GameRecord& record) {
  std::size_t hash = 0;
  if (record.options().contains("position")) {
    boost::hash_combine(hash, record.options().at("position"));
  }
  for (const v1::MoveRecord& move : record.moves()) {
    boost::hash_combine(hash, move.text());
    // Two deals that happen to give the same cards are still two observations.
    if (move.source() == v1::MOVE_SOURCE_CHANCE) boost::hash_combine(hash, record.chance_seed());
  }
  boost::hash_combine(hash, record.result().ending());
  boost::hash_combine(hash, record.result().loser());
  return hash;
}

}  // namespace

ScheduledGame game_between(int first, int second, int number, int games, int first_deal) {
  return {.seats = number % 2 == 0 ? std::array{first, second} : std::array{second, first},
          .deal = first_deal + number / 2,
          .paired = number < games - games % 2};
}

bool is_forfeit(const v1::GameRecord& record) {
  return is_decided(record) && record.result().has_loser();
}

GameResult result_of(const v1::GameRecord& record) {
  const v1::Result& result = record.result();
  GameResult slim{.game_id = record.id(),
                  .ending = result.ending(),
                  .moves = record.moves_size(),
                  .fingerprint = fingerprint_of(record)};
  if (result.has_winner()) slim.winner = result.winner();
  if (result.has_loser()) slim.forfeiter = result.loser();
  std::copy_n(result.scores().begin(), std::min(result.scores_size(), 2), slim.scores.begin());
  return slim;
}

// A forfeit loses to any score, or a player could crash to keep a lead.
int compare_solos(const GameResult& own, const GameResult& other) {
  const auto worth = [](const GameResult& result) {
    return result.forfeiter ? std::nullopt : std::optional(result.scores[0]);
  };
  return 1 + int{worth(own) > worth(other)} - int{worth(own) < worth(other)};
}

}  // namespace arbiter::tournament
