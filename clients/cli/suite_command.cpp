#include <map>
#include <mutex>
#include <optional>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "cli/commands.hpp"
#include "cli/known_rules.hpp"
#include "cli/move_reports.hpp"
#include "cli/output.hpp"
#include "cli/plugin_actions.hpp"
#include "cli/progress.hpp"
#include "formats/suite.hpp"
#include "game/time_control.hpp"
#include "messages/game_spec.hpp"
#include "notation/positions.hpp"
#include "reports/wording.hpp"
#include "system/resources.hpp"
#include "threads/thread_group.hpp"

namespace arbiter::cli {
namespace {

using formats::TestPosition;

struct SuiteFlags {
  PluginFlags plugin;
  std::string file;
  int jobs = 0;
};

// How a player did on one position.
struct SuiteAttempt {
  const TestPosition* position = nullptr;
  v1::MoveRecord move{};
  std::string forfeit{};
  std::optional<double> loss{};  // empty where the suite has no score for the move

  [[nodiscard]] bool is_best() const { return loss == 0; }
};

struct SuiteTotals {
  explicit SuiteTotals(const std::vector<SuiteAttempt>& attempts) {
    for (const SuiteAttempt& attempt : attempts) {
      scored += int{!attempt.position->scores.empty()};
      best += int{attempt.is_best()};
      forfeits += int{!attempt.forfeit.empty()};
      with_loss += int{attempt.loss.has_value()};
      loss += attempt.loss.value_or(0);
    }
  }

  int scored = 0;
  int best = 0;
  int forfeits = 0;
  int with_loss = 0;
  double loss = 0;
};

std::vector<TestPosition> positions_to_ask(const std::string& file) {
  auto [positions, left_out] = formats::read_suite(known_rules(), file);
  if (positions.empty()) {
    throw Error(Error::BadData, printable(file) + " has no position with a move to choose");
  }
  if (left_out > 0)
    warn(fmt::format("positions with no move to choose are left out: {}", left_out));
  for (const TestPosition& position : positions) {
    if (position.rules == positions.front().rules) continue;
    throw Error(Error::BadData, printable(file) + " has positions of more than one kind of game");
  }
  return std::move(positions);
}

void require_able(const PlayerFacts& player, const TestPosition& position) {
  if (!player.takes_openings) {
    throw Error(Error::Invalid,
                player.name + " can only play from the start, so it takes no suite");
  }
  if (!player.takes_positions && notation::starting_board(position.options) != reversi::Board{}) {
    throw Error(
        Error::Invalid,
        fmt::format(
            "{} cannot be given a position without the moves that led to it, which {} lacks",
            player.name, position.source));
  }
}

SuiteAttempt try_position(DryRunSetup setup, const TestPosition& position) {
  setup.options = position.options;
  DryRun run(setup, position.moves);
  PlainWaiter waiter;
  run.ask(waiter);
  const v1::GameRecord& record = run.game().record();
  if (record.result().has_loser()) return {&position, {}, record.result().reason()};
  const int count = static_cast<int>(position.moves.size());
  if (record.moves_size() == count) throw Error(Error::Failed, record.result().reason());  // void
  SuiteAttempt attempt{&position, record.moves(count)};
  for (const auto& [move, score] : position.scores) {
    if (lower_case(move) == lower_case(attempt.move.text())) {
      attempt.loss = position.scores.front().score - score;
    }
  }
  return attempt;
}

void print_attempts(const std::vector<SuiteAttempt>& attempts, const DryRunSetup& setup) {
  std::vector<std::string> headings{"Position", "Best", "Played", "Lost", "Clock ms"};
  for (std::string& heading : report_headings()) headings.push_back(std::move(heading));
  std::vector<std::vector<std::string>> rows;
  for (const SuiteAttempt& attempt : attempts) {
    const auto& scores = attempt.position->scores;
    const bool moved = attempt.forfeit.empty();
    auto& row = rows.emplace_back(std::vector<std::string>{
        attempt.position->source,
        scores.empty() ? ""
                       : printable(scores.front().move) + ' ' + score_text(scores.front().score),
        moved ? attempt.move.text() : "none", attempt.loss ? figure_text(*attempt.loss) : "",
        milliseconds_text(attempt.move.charged_us())});
    for (std::string& cell : report_cells(attempt.move.report())) row.push_back(std::move(cell));
  }
  print_used_columns(std::move(headings), std::move(rows), [&](std::size_t row) {
    if (!attempts[row].forfeit.empty()) fmt::print("    {}\n", attempts[row].forfeit);
  });
  const SuiteTotals totals(attempts);
  const std::string& name = setup.player->facts().name;
  if (totals.scored == 0) return fmt::print("\nThe file has no scores to judge {} by.\n", name);
  fmt::print("\n{} found a best move in {} of {}, with {}.\n", name, totals.best,
             reports::counted(totals.scored, "position"), describe(setup.clock));
  if (totals.with_loss > 0) {
    fmt::print("It lost {:.2f} {} a move", totals.loss / totals.with_loss, setup.rules->unit);
    if (totals.with_loss < totals.scored)
      fmt::print(", over the {} that the file scores", totals.with_loss);
    fmt::print(".\n");
  }
  if (totals.forfeits > 0) fmt::print("It forfeited {}.\n", totals.forfeits);
}

boost::json::object json_of_attempts(const std::vector<SuiteAttempt>& attempts,
                                     const DryRunSetup& setup) {
  using Json = boost::json::value;
  boost::json::array results;
  for (const SuiteAttempt& attempt : attempts) {
    const auto& scores = attempt.position->scores;
    results.push_back(
        {{"source", attempt.position->source},
         {"best", scores.empty() ? Json() : Json(printable(scores.front().move))},
         {"played", attempt.forfeit.empty() ? Json(attempt.move.text()) : Json()},
         {"loss", attempt.loss ? Json(*attempt.loss) : Json()},
         {"charged_us", attempt.move.charged_us()},
         {"report", attempt.move.has_report() ? to_json(attempt.move.report()) : Json()},
         {"forfeit", attempt.forfeit.empty() ? Json() : Json(attempt.forfeit)}});
  }
  const SuiteTotals totals(attempts);
  return {{"name", setup.player->facts().name},
          {"positions", attempts.size()},
          {"best_moves", totals.best},
          {"forfeits", totals.forfeits},
          {"unit", setup.rules->unit},
          {"mean_loss", totals.with_loss == 0 ? Json() : Json(totals.loss / totals.with_loss)},
          {"results", std::move(results)}};
}

// Each variant is put to the player once, so that one which it does not play is refused in time.
class SuiteSetups {
 public:
  explicit SuiteSetups(PluginFlags flags) : flags_(std::move(flags)) {}

  const DryRunSetup& for_position(const TestPosition& position) {
    const Rules& rules = *position.rules;
    const std::string variant = variant_of(rules, position.options);
    if (const auto known = by_variant_.find(variant); known != by_variant_.end())
      return known->second;
    flags_.game.game = game_spec(rules.name, library_hash(rules));
    flags_.game.settings.clear();
    for (const auto& [key, value] : position.options) {
      if (key != "position" && key != "first")
        flags_.game.settings.push_back(fmt::format("{}={}", key, value));
    }
    return by_variant_.emplace(variant, trial_of(flags_)).first->second;
  }

 private:
  PluginFlags flags_;
  std::map<std::string, DryRunSetup> by_variant_;
};

void run_suite(SuiteFlags flags) {
  const std::vector<TestPosition> positions = positions_to_ask(flags.file);
  GameFlags& game = flags.plugin.game;
  if (game.bank.empty() && game.move_time.empty() && game.interface.empty()) game.move_time = "1s";
  SuiteSetups variants(flags.plugin);
  std::vector<const DryRunSetup*> setups;
  for (const TestPosition& position : positions) {
    setups.push_back(&variants.for_position(position));
    require_able(setups.back()->player->facts(), position);
  }
  if (flags.jobs == 0)
    flags.jobs = default_jobs(flags.plugin.referee.local.resolver.limits.memory_mb);

  std::vector<SuiteAttempt> attempts(positions.size());
  std::mutex mutex;
  Progress progress;
  int done = 0;
  run_in_parallel(positions.size(), flags.jobs, [&](std::size_t at) {
    attempts[at] = try_position(*setups[at], positions[at]);
    const std::scoped_lock lock(mutex);
    progress.show(++done, static_cast<int>(positions.size()), "positions");
  });
  progress.clear();
  flags.plugin.json ? print_json(json_of_attempts(attempts, *setups.front()))
                    : print_attempts(attempts, *setups.front());
}

}  // namespace

void add_suite_command(CLI::App& app) {
  const auto flags = std::make_shared<SuiteFlags>();
  CLI::App& command = *app.add_subcommand("suite", "Try a player on a file of test positions");
  command.footer("Example: arbiter suite ./mine.so worst.obf --move-time 100ms");
  PluginFlags& plugin = flags->plugin;
  command
      .add_option("PLAYER", plugin.name,
                  "NAME[:key=value,...], or the path of a source file, folder or plugin")
      ->required();
  command.add_option("FILE", flags->file, "An .obf file, or a file of unfinished games")
      ->required();
  plugin.game.add_to(command);
  // The file names the game.
  for (const char* flag : {"--game", "--option"}) command.remove_option(command.get_option(flag));
  command.get_option("--clock")->description("A bank for each position, in place of the limit");
  command.get_option("--move-time")->description("The limit for each position [1s]");
  command.add_option("--seed", plugin.seed, "The player's seed [0]")->type_name("N");
  command.add_option("--jobs", flags->jobs, "Positions at a time [one for each core]")
      ->type_name("N")
      ->check(CLI::Range(1, 256).description(""));
  command.add_flag("--json", plugin.json, "Print one JSON object");
  add_resolver_flags(command, plugin.referee.local.resolver);
  command.callback([flags] { run_suite(*flags); });
}

}  // namespace arbiter::cli
