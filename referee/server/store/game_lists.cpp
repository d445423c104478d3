// Each of three indexes holds the ids of games in order, for each kind of game and each status: one
// for all games, one by event and one by name. A list merges the few runs of ids that it asks for.
#include "store/game_lists.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <tuple>
#include <vector>

#include <fmt/core.h>

#include <arbiter/text.hpp>

#include "log/log.hpp"
#include "store/games.hpp"

namespace arbiter {
namespace {

// The games of one kind and status.
struct Run {
  std::string game;
  std::int64_t status = 0;
  std::optional<std::int64_t> next_id{};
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

// Finds the games of a run that have the filter's name and event.
class IndexSearch {
 public:
  IndexSearch(Database& database, const GameFilter& filter)
      : database_(database), step_(filter.newest_first ? -1 : 1) {
    if (!filter.name.empty()) add("game_names WHERE name = ?1", lower_case(filter.name));
    if (!filter.event.empty()) add("games WHERE event = ?1 AND event != ''", filter.event);
    if (indexes_.empty()) add("games WHERE ?1 = ''", "");
  }

  // With two indexes, each skips to where the other is, until they agree.
  std::optional<std::int64_t> first_after(const Run& run, std::int64_t id) {
    std::size_t agreeing = 0;
    for (std::size_t turn = 0; agreeing < indexes_.size(); ++turn) {
      const auto& [sql, value] = indexes_[turn % indexes_.size()];
      Rows rows = database_.query(sql, value, run.game, run.status, turn == 0 ? id : id - step_);
      if (!rows.next()) return std::nullopt;
      agreeing = rows.integer(0) == id ? agreeing + 1 : 1;
      id = rows.integer(0);
    }
    return id;
  }

 private:
  void add(std::string_view source, const std::string& value) {
    indexes_.emplace_back(
        fmt::format("SELECT id FROM {} AND game = ?2 AND status = ?3 AND id {} LIMIT 1", source,
                    step_ < 0 ? "< ?4 ORDER BY id DESC" : "> ?4 ORDER BY id"),
        value);
  }

  Database& database_;
  int step_;
  std::vector<std::pair<std::string, std::string>> indexes_;  // a query, and the value it looks for
};

}  // namespace

void warn_of_damaged_game(std::int64_t id) {
  log_warning("game {} is damaged, and is passed over", id);
}

void visit_games(Database& database, const GameFilter& filter,
                 const std::function<bool(const v1::GameRecord&)>& visit,
                 const OnDamagedGame& on_damaged) {
  const Rows snapshot = database.hold_snapshot();
  IndexSearch search(database, filter);
  std::vector<Run> runs = runs_for(database, filter);
  const bool from_newest = filter.newest_first && filter.after_id == 0;
  const auto start = from_newest ? std::numeric_limits<std::int64_t>::max() : filter.after_id;
  for (Run& run : runs) run.next_id = search.first_after(run, start);
  while (true) {
    std::erase_if(runs, [](const Run& run) { return !run.next_id; });
    if (runs.empty()) return;
    Run& run = filter.newest_first ? *std::ranges::max_element(runs, {}, &Run::next_id)
                                   : *std::ranges::min_element(runs, {}, &Run::next_id);
    const std::int64_t id = *run.next_id;
    const auto record = readable_game(database, id);
    if (!record) on_damaged(id);
    if (record && !visit(*record)) return;
    run.next_id = search.first_after(run, id);
  }
}

}  // namespace arbiter
