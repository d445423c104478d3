#include "scheduler/stored_games.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "errors/catch_error.hpp"
#include "game/player_spec.hpp"
#include "game/replay.hpp"
#include "log/log.hpp"
#include "store/games.hpp"
#include "tournament/pseudonyms.hpp"

namespace arbiter::tournament {
namespace {

// A hosted player forfeits only on its own turn. Its opponent wins, and the scores stay as they
// are.
bool is_sound_forfeit(const Rules& rules, const v1::GameRecord& record) {
  const v1::Result& result = record.result();
  const auto state = replay(rules, record);
  const bool opponent_wins = result.has_winner() && result.winner() != result.loser();
  return result.has_loser() && result.loser() == state->mover().seat.index &&
         (record.seats_size() == 1 ? !result.has_winner() : opponent_wins) &&
         std::ranges::equal(result.scores(), state->outcome().scores);
}

// The game is to stand for one of an identical entry, whose author must not learn whose it was.
void hide_source_name(v1::GameRecord& record, int seat) {
  v1::SeatRecord& own = *record.mutable_seats(seat);
  if (own.player().find(source_name_option) == std::string::npos) return;
  const std::string name = PlayerSpec::parse(own.player()).options[source_name_option];
  if (name.empty()) return;
  const std::string plain = lone_source_stem + std::filesystem::path(name).extension().native();
  boost::replace_all(*own.mutable_log(), name, plain);
  if (!record.result().has_loser() || record.result().loser() != seat) return;
  v1::Result& result = *record.mutable_result();
  v1::FaultReport& fault = *result.mutable_fault();
  const std::size_t after_name = std::min(own.name().size(), result.reason().size());
  std::string cause = result.reason().substr(after_name);
  for (std::string* text : {&cause, fault.mutable_backtrace(), fault.mutable_log_tail()}) {
    boost::replace_all(*text, name, plain);
  }
  result.set_reason(result.reason().substr(0, after_name) + cause);
}

}  // namespace

std::optional<Error> find_damage(const RulesRegistry& registry, const v1::GameRecord& record) {
  return catch_error([&] {
    verify(registry, record);
    const bool finished = record.result().ending() == v1::ENDING_FINISHED;
    if (finished ? record.result().has_loser()
                 : !is_sound_forfeit(rules_of(registry, record), record)) {
      throw Error(Error::BadData, "its forfeit does not fit its moves");
    }
  });
}

Results stored_results(const RulesRegistry& registry, Store& store, const std::string& name) {
  Results results;
  std::map<std::string, Error> damaged;
  store.read([&](Database& database) {
    visit_games(
        database, {.event = name},
        [&](const v1::GameRecord& record) {
          if (!is_decided(record) || record.event_key().empty()) return true;
          // The rules in use are loaded, so a game of any other library has a key that is not asked
          // for.
          if (!record.rules_file().empty() && registry.loaded(record.rules_hash()) == nullptr) {
            return true;
          }
          if (const auto damage = find_damage(registry, record)) {
            damaged.emplace(record.event_key(), damage->at(fmt::format("game {}", record.id())));
          } else {
            results[record.event_key()] = result_of(record);
          }
          return true;
        },
        [&](std::int64_t id) {
          if (is_superseded(database, id)) return;  // an earlier run has passed over it
          log_warning("a stored game of {} is damaged, and does not count: game {} cannot be read",
                      quote(name), id);
        });
  });
  for (const auto& [key, damage] : damaged) {
    if (results.contains(key)) continue;  // it has been played again since
    log_warning("a stored game of {} is damaged, and does not count: {}", quote(name),
                damage.what());
  }
  return results;
}

void rename_students(Store& store, const v1::Tournament& earlier, const v1::TournamentSpec& spec) {
  std::map<std::string, std::string> names;  // from what a stored game may have
  // A run that showed names may have failed before it stored its standings.
  std::map<std::string, std::string> real_names;
  for (const v1::Entry& entry : spec.entries()) {
    if (entry.has_authors()) names[entry.authors().pseudonym()] = entry.name();
    if (real_name(entry) != entry.name()) real_names[real_name(entry)] = entry.name();
  }
  for (const v1::Standing& standing : earlier.standings()) {
    const std::string& pseudonym = standing.authors().pseudonym();
    if (pseudonym.empty()) continue;
    const auto now = names.find(pseudonym);
    names[standing.tally().name()] = now == names.end() ? pseudonym : now->second;
  }
  std::map<std::int64_t, std::vector<std::string>> renamed;
  store.read([&](Database& database) {
    visit_games(database, {.event = spec.name()}, [&](const v1::GameRecord& record) {
      std::vector<std::string> seats;
      for (const v1::SeatRecord& seat : record.seats()) {
        std::string& name = seats.emplace_back(seat.name());
        if (names.contains(name)) {
          name = names.at(name);
        } else if (real_names.contains(name) && !is_superseded(database, record.id())) {
          name = real_names.at(name);
        }
      }
      if (!std::ranges::equal(seats, record.seats(), {}, {}, &v1::SeatRecord::name)) {
        renamed[record.id()] = std::move(seats);
      }
      return true;
    });
  });
  if (renamed.empty()) return;
  store.write_and_wait([&](Database& database) {
    for (const auto& [id, seats] : renamed) {
      v1::GameRecord record = load_game(database, id);
      rename_seats(record, seats);
      save_game(database, record);
    }
  });
}

CopyGame copier_for(Store& store, Results stored) {
  return [&store, stored = std::move(stored)](const GameResult& original, const std::string& key,
                                              const std::vector<std::string>& names) {
    const auto same = stored.find(key);
    if (same != stored.end() && same->second.fingerprint == original.fingerprint) {
      return same->second.game_id;
    }
    const std::int64_t id = store.new_game_id();
    store.write(
        [from = original.game_id, id, key, names](Database& database) {
          v1::GameRecord record = load_game(database, from);
          record.set_id(id);
          record.set_event_key(key);
          for (int seat = 0; seat < record.seats_size(); ++seat) {
            if (record.seats(seat).name() != names.at(seat)) hide_source_name(record, seat);
          }
          rename_seats(record, names);
          save_game(database, record);
        },
        [id](const std::optional<Error>& failure) {
          if (failure)
            log_error("game {} is not stored until the next run: {}", id, failure->what());
        });
    return id;
  };
}

}  // namespace arbiter::tournament
