// Each of three indexes holds the ids of games in order, for each kind of game and each status: one
// for all games, one by event and one by name. A list merges the few runs of ids that it asks for.
#include "store/game_lists.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "log/log.hpp"
#include "store/games.hpp"
#include "text/lookalikes.hpp"

namespace arbiter {
namespace {

constexpr std::size_t longest_search = 200;
constexpr std::size_t most_names_found = 1000;

// The games of one kind and status.
struct Run {
  std::string game;
  std::int64_t status = 0;
};

// Jumps through the index from each run to the next.
std::vector<Run> runs_for(Database& database, const GameFilter& filter) {
  std::vector<Run> runs;
  for (Run from{filter.game};; ++from.status) {
    Rows rows = database.query(
        "SELECT game, status FROM games WHERE (game, status) >= (?, ?) ORDER BY 1, 2 LIMIT 1",
        from.game, from.status);
    if (!rows.next()) break;
    const Run found{std::string(rows.text(0)), rows.integer(1)};
    // Only a damaged index goes backwards.
    if (std::tie(found.game, found.status) < std::tie(from.game, from.status)) break;
    if (!filter.game.empty() && found.game != filter.game) break;
    if (filter.status == v1::STATUS_UNSPECIFIED || found.status == filter.status) {
      runs.push_back(found);
    }
    from = found;
  }
  return runs;
}

// The rows of an index that have any of some values in its first column.
struct Lookup {
  std::string_view rows;  // for the value ?1
  std::vector<std::string> values;
};

// Jumps through an index from each value to the next, so the number of games does not matter.
std::vector<std::string> values_holding(Database& database, std::string_view next_value,
                                        const std::string& words) {
  if (words.size() > longest_search) {
    throw Error(Error::Invalid, fmt::format("a search may have {} bytes at most", longest_search));
  }
  std::vector<std::string> values;
  for (std::string value;;) {
    Rows rows = database.query(next_value, value);
    if (!rows.next() || rows.text(0) <= value) return values;
    value = rows.text(0);
    if (holds_words(value, words)) values.push_back(value);
    if (values.size() > most_names_found) {
      throw Error(Error::Invalid, fmt::format("{} is part of over {} names; give more of the name",
                                              quote(words), most_names_found));
    }
  }
}

std::vector<Lookup> lookups_for(Database& database, const GameFilter& filter) {
  std::vector<Lookup> lookups;
  const auto add = [&](std::string_view rows, std::string_view next, const std::string& wanted) {
    if (wanted.empty()) return;
    lookups.push_back(
        {rows, filter.search ? values_holding(database, next, wanted) : std::vector{wanted}});
  };
  add("game_names WHERE name = ?1", "SELECT name FROM game_names WHERE name > ? ORDER BY 1 LIMIT 1",
      lower_case(filter.name));
  add("games WHERE event = ?1 AND event != ''",
      "SELECT event FROM games WHERE event > ? AND event != '' ORDER BY 1 LIMIT 1", filter.event);
  if (lookups.empty()) lookups.push_back({"games WHERE ?1 = ''", {""}});
  return lookups;
}

// Goes through the games of a run that all the lookups find.
class IndexSearch {
 public:
  IndexSearch(Database& database, Run run, const std::vector<Lookup>& lookups, bool newest_first)
      : database_(&database), run_(std::move(run)), step_(newest_first ? -1 : 1) {
    for (const Lookup& lookup : lookups) {
      Index& index = indexes_.emplace_back();
      index.sql =
          fmt::format("SELECT id FROM {} AND game = ?2 AND status = ?3 AND id {} LIMIT 1",
                      lookup.rows, newest_first ? "< ?4 ORDER BY id DESC" : "> ?4 ORDER BY id");
      for (const std::string& value : lookup.values) {
        index.values.emplace(std::numeric_limits<std::int64_t>::min(), value);
      }
    }
  }

  // Nothing once the run is used up.
  [[nodiscard]] std::optional<std::int64_t> next_id() const { return next_id_; }

  // With two indexes, each skips to where the other is, until they agree.
  void go_past(std::int64_t id) {
    std::size_t agreeing = 0;
    for (std::size_t turn = 0; agreeing < indexes_.size(); ++turn) {
      next_id_ = first_after(indexes_[turn % indexes_.size()], turn == 0 ? id : id - step_);
      if (!next_id_) return;
      agreeing = *next_id_ == id ? agreeing + 1 : 1;
      id = *next_id_;
    }
  }

 private:
  struct Index {
    std::string sql;
    std::multimap<std::int64_t, std::string_view> values;  // by their next id, times `step_`
  };

  std::optional<std::int64_t> first_after(Index& index, std::int64_t id) {
    while (!index.values.empty()) {
      if (index.values.begin()->first > id * step_) return index.values.begin()->first * step_;
      auto passed = index.values.extract(index.values.begin());
      Rows rows = database_->query(index.sql, passed.mapped(), run_.game, run_.status, id);
      if (!rows.next()) continue;
      passed.key() = rows.integer(0) * step_;
      if (passed.key() > id * step_) index.values.insert(std::move(passed));
    }
    return std::nullopt;
  }

  Database* database_;
  Run run_;
  int step_;
  std::vector<Index> indexes_;
  std::optional<std::int64_t> next_id_;
};

}  // namespace

void warn_of_damaged_game(std::int64_t id) {
  log_warning("game {} is damaged, and is passed over", id);
}

bool fits_name(const GameFilter& filter, std::string_view name) {
  return filter.search ? holds_words(name, filter.name)
                       : lower_case(name) == lower_case(filter.name);
}

bool fits_event(const GameFilter& filter, std::string_view event) {
  return filter.search ? holds_words(event, filter.event) : event == filter.event;
}

void visit_games(Database& database, const GameFilter& filter,
                 const std::function<bool(const v1::GameRecord&)>& visit,
                 const OnDamagedGame& on_damaged) {
  const Rows snapshot = database.hold_snapshot();
  const std::vector<Lookup> lookups = lookups_for(database, filter);
  const bool from_newest = filter.newest_first && filter.after_id == 0;
  const auto start = from_newest ? std::numeric_limits<std::int64_t>::max() : filter.after_id;
  std::vector<IndexSearch> searches;
  for (const Run& run : runs_for(database, filter)) {
    searches.emplace_back(database, run, lookups, filter.newest_first).go_past(start);
  }
  while (true) {
    std::erase_if(searches, [](const IndexSearch& search) { return !search.next_id(); });
    if (searches.empty()) return;
    IndexSearch& search = filter.newest_first
                              ? *std::ranges::max_element(searches, {}, &IndexSearch::next_id)
                              : *std::ranges::min_element(searches, {}, &IndexSearch::next_id);
    const std::int64_t id = *search.next_id();
    const auto record = readable_game(database, id);
    if (!record) on_damaged(id);
    if (record && !visit(*record)) return;
    search.go_past(id);
  }
}

}  // namespace arbiter
