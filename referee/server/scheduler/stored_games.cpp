#include "scheduler/stored_games.hpp"

#include <algorithm>
#include <map>

#include <arbiter/text.hpp>

#include "errors/catch_error.hpp"
#include "game/replay.hpp"
#include "log/log.hpp"
#include "store/games.hpp"

namespace arbiter::tournament {
namespace {

// A hosted player forfeits only on its own turn. Its opponent wins, and the scores stay as they
// are.
bool is_sound_forfeit(const v1::GameRecord& record) {
  const v1::Result& result = record.result();
  const auto state = replay(record);
  const bool opponent_wins = result.has_winner() && result.winner() != result.loser();
  return result.has_loser() && result.loser() == state->mover().seat.index &&
         (record.seats_size() == 1 ? !result.has_winner() : opponent_wins) &&
         std::ranges::equal(result.scores(), state->outcome().scores);
}

}  // namespace

std::optional<Error> find_damage(const v1::GameRecord& record) {
  return catch_error([&] {
    verify(record);
    const bool finished = record.result().ending() == v1::ENDING_FINISHED;
    if (finished ? record.result().has_loser() : !is_sound_forfeit(record)) {
      throw Error(Error::BadData, "its forfeit does not fit its moves");
    }
  });
}

Results stored_results(Store& store, const std::string& name) {
  Results results;
  std::map<std::string, Error> damaged;
  store.read([&](Database& database) {
    visit_games(database, {.event = name}, [&](const v1::GameRecord& record) {
      if (!is_decided(record) || record.event_key().empty()) return true;
      if (const auto damage = find_damage(record)) {
        damaged.emplace(record.event_key(), damage->at(fmt::format("game {}", record.id())));
      } else {
        results[record.event_key()] = result_of(record);
      }
      return true;
    });
  });
  for (const auto& [key, damage] : damaged) {
    if (results.contains(key)) continue;  // it has been played again since
    log_warning("a stored game of {} is damaged, and does not count: {}", quote(name),
                damage.what());
  }
  return results;
}

}  // namespace arbiter::tournament
