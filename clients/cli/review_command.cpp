#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <set>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <arbiter/text.hpp>
#include <arbiter/v1/game_service.pb.h>

#include "cli/commands.hpp"
#include "cli/flag_values.hpp"
#include "cli/game_files.hpp"
#include "cli/interrupt.hpp"
#include "cli/known_rules.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/review_summary.hpp"
#include "cli/score_graph.hpp"
#include "errors/catch_error.hpp"
#include "files/draft_file.hpp"
#include "formats/suite.hpp"
#include "game/status.hpp"
#include "messages/game_spec.hpp"
#include "reports/wording.hpp"
#include "system/resources.hpp"
#include "text/shell.hpp"
#include "threads/thread_group.hpp"

namespace arbiter::cli {
namespace {

// A visitor may have 32 reviews at once.
constexpr int most_default_review_jobs = 16;

struct ReviewFlags {
  RefereeFlags referee;
  GameChoice choice;
  std::int64_t id = 0;
  std::string side;
  int limit = 0;
  int worst = 10;
  int jobs = std::min(core_count(), most_default_review_jobs);
  std::string out;
  bool json = false;
};

// What the referee says of each game, asked once.
class GameTypes {
 public:
  explicit GameTypes(const Connection& connection) : connection_(connection) {}

  // Throws if the referee lacks the rules.
  const v1::GameType& at(const std::string& spec) {
    if (const auto known = types_.find(spec); known != types_.end()) return known->second;
    v1::GetGameTypeRequest request;
    request.set_game(spec);
    v1::GameType type = connection_.call<v1::GetGameTypeResponse>(request).game_type();
    return types_[spec] = std::move(type);
  }

 private:
  const Connection& connection_;
  std::map<std::string, v1::GameType> types_;
};

// A player's name has its options in it, so a user may well give only a part.
Error no_games_error(const Connection& connection, const GameChoice& choice) {
  constexpr std::size_t max_names = 5;
  auto request = choice.request<v1::ListGamesRequest>();
  request.set_search(true);
  request.set_page_size(100);
  std::set<std::string> names;
  catch_error([&] {
    const auto found = connection.call<v1::ListGamesResponse>(request);
    for (const v1::GameSummary& game : found.games()) {
      for (const std::string& name : game.names()) {
        const bool is_near = lower_case(name) != lower_case(choice.name) &&
                             lower_case(name).find(lower_case(choice.name)) != std::string::npos;
        if (is_near && names.size() < max_names) names.insert(quote(name));
      }
    }
  });
  return {Error::NotFound,
          quote(choice.name) + " has no finished game to review" +
              (choice.event.empty() ? "" : " in " + quote(choice.event)) +
              (names.empty() ? "" : "; did you mean " + join(names, " or ") + "?")};
}

// Newest first.
std::vector<std::int64_t> games_to_review(const Connection& connection, const ReviewFlags& flags,
                                          GameTypes& types, Progress& progress) {
  auto request = flags.choice.request<v1::ListGamesRequest>();
  request.set_status(v1::STATUS_OVER);
  request.set_page_size(1000);
  std::vector<std::int64_t> ids;
  std::set<std::string> kinds;
  std::set<std::string> without_analysis;
  connection.list<v1::ListGamesResponse>(request, [&](const v1::ListGamesResponse& page) {
    for (const std::int64_t id : page.damaged_game_ids()) {
      progress.warn_once(fmt::format("game {} is damaged, and is left out", id));
    }
    for (const v1::GameSummary& game : page.games()) {
      if (game.superseded() || !is_decided(game.result().ending())) continue;
      bool can_review = false;
      const auto failure = catch_error(
          [&] { can_review = types.at(game_spec(game.game(), game.rules_hash())).has_analysis(); });
      if (failure) progress.warn_once(failure->what());
      (can_review ? kinds : without_analysis).insert(printable(game.game()));
      if (can_review) ids.push_back(game.id());
      if (can_review && std::ssize(ids) == flags.limit) return false;
    }
    return true;
  });
  if (kinds.size() > 1) {
    throw Error(Error::Invalid,
                "it has played " + join(kinds, " and ") + "; choose one with --game");
  }
  if (!without_analysis.empty()) {
    const std::string why = "there is no analysis for " + join(without_analysis, " or ");
    if (ids.empty()) throw Error(Error::Refused, why);
    progress.warn_once(why + ", so those games are left out");
  }
  if (ids.empty()) throw no_games_error(connection, flags.choice);
  return ids;
}

// The seats with that name, or else with that role. All of them for no name.
std::vector<int> seats_named(const v1::GameRecord& record, const std::string& name,
                             const v1::GameType* roles) {
  std::vector<int> seats;
  std::vector<std::string> known;
  for (int seat = 0; seat < record.seats_size(); ++seat) {
    const std::string& own = record.seats(seat).name();
    if (name.empty() || lower_case(own) == lower_case(name)) seats.push_back(seat);
    if (!own.empty()) known.push_back(quote(own));
  }
  for (int seat = 0; roles != nullptr && seats.empty() && seat < roles->seats_size(); ++seat) {
    if (lower_case(roles->seats(seat)) == lower_case(name)) seats.push_back(seat);
    known.push_back(roles->seats(seat));
  }
  if (roles != nullptr && seats.empty()) {
    throw Error(Error::Invalid, "--as must be one of " + join(known, ", "));
  }
  return seats;
}

std::string command_to_ask_again(const RefereeFlags& referee, const JudgedMove& move,
                                 const v1::SeatRecord& holder) {
  std::vector<std::string> words{
      "arbiter", "plugin",
      "replay",  holder.player().empty() ? "PLAYER" : printable(holder.player()),
      "--id",    std::to_string(move.game_id),
      "--move",  std::to_string(move.index + 1)};
  const std::vector<std::string> where = referee.words();
  words.insert(words.end(), where.begin(), where.end());
  if (!referee.token_file.empty()) words.insert(words.end(), {"--token-file", referee.token_file});
  return shell_command(words);
}

class ReviewRun {
 public:
  explicit ReviewRun(const ReviewFlags& flags)
      : flags_(flags),
        link_(flags.referee),
        reviewer_(link_.connection(), interrupt_token()),
        types_(link_.connection()) {}

  void review_one() {
    const v1::GameRecord record = reviewer_.record(flags_.id);
    if (record.status() != v1::STATUS_OVER) {
      throw Error(Error::Refused, fmt::format("game {} is not over yet", flags_.id));
    }
    note_kind(record);
    std::vector<JudgedSeat> judged;
    for (const int seat : seats_named(record, flags_.side, &types_.at(game_spec(record)))) {
      judged.emplace_back(record, seat, reviewer_.review(record, seat));
      if (flags_.json) continue;
      const std::string& role = wording_.roles.at(seat);
      const std::string name = printable(record.seats(seat).name());
      if (judged.size() > 1) fmt::print("\n");
      summary_of({judged.back()}).print(name.empty() ? role : fmt::format("{} ({})", name, role));
      print_score_graph(reviewer_, record, seat, role);
    }
    const ReviewSummary summary = summary_of(std::move(judged));
    if (flags_.json) print_json(summary.json());
    write_suite(summary);
  }

  void review_many() {
    const auto ids = games_to_review(link_.connection(), flags_, types_, progress_);
    std::vector<std::vector<JudgedSeat>> by_game(ids.size());
    const auto failure = catch_error([&] {
      run_in_parallel(ids.size(), flags_.jobs, [&](std::size_t at) {
        by_game[at] = judge(ids[at]);
        const std::scoped_lock lock(mutex_);
        progress_.show(++done_, static_cast<int>(ids.size()), "games");
      });
    });
    progress_.clear();
    if (failure && !interrupt_token().stop_requested()) throw Error(*failure);
    std::vector<JudgedSeat> judged;
    for (auto& seats : by_game) std::ranges::move(seats, std::back_inserter(judged));
    if (judged.empty() && !failure)
      throw Error(Error::Refused, "none of its games can be reviewed");
    if (!judged.empty()) report(std::move(judged), !failure);
    if (failure) {
      throw Error(
          Error::Failed,
          fmt::format("interrupted after {} of {} games; the same command goes on from there",
                      done_, ids.size()));
    }
  }

 private:
  void note_kind(const v1::GameRecord& record) {
    const v1::GetAnalystResponse& analyst = reviewer_.analyst(record);
    if (!flags_.out.empty()) formats::require_suite_format(known_rules(), flags_.out, &record);
    const std::scoped_lock lock(mutex_);
    const auto& roles = types_.at(game_spec(record)).seats();
    wording_.roles.assign(roles.begin(), roles.end());
    wording_.unit = printable(analyst.unit());
  }

  // A variant that the analyst does not play, or a game that is not ours to see, is left out.
  std::vector<JudgedSeat> judge(std::int64_t id) {
    if (interrupt_token().stop_requested()) throw Error(Error::Cancelled, "interrupted");
    std::vector<JudgedSeat> judged;
    try {
      const v1::GameRecord record = reviewer_.record(id);
      note_kind(record);
      bool was_cached = true;
      for (const int seat : seats_named(record, printable(flags_.choice.name), nullptr)) {
        const SeatReview review = reviewer_.review(record, seat);
        was_cached = was_cached && review.was_cached;
        judged.emplace_back(record, seat, review);
      }
      cached_ += int{was_cached};
    } catch (const Error& error) {
      if (error.kind() != Error::Refused && error.kind() != Error::Denied) throw;
      const std::scoped_lock lock(mutex_);
      progress_.warn_once(fmt::format("some games are left out: {}", error.what()));
      return {};
    }
    return judged;
  }

  void report(std::vector<JudgedSeat> judged, bool finished) {
    warn_of_older_builds(judged);
    const ReviewSummary summary = summary_of(std::move(judged));
    if (flags_.json) {
      boost::json::object object = summary.json();
      object["name"] = printable(flags_.choice.name);
      object["cached"] = cached_.load();
      object["finished"] = finished;
      print_json(object);
    } else {
      summary.print(printable(flags_.choice.name));
    }
    write_suite(summary);
  }

  // An author rebuilds a bot under one name, and its old mistakes may be mended by now.
  static void warn_of_older_builds(const std::vector<JudgedSeat>& judged) {
    std::set<std::int64_t> newest;
    for (const JudgedSeat& seat : judged) {
      if (seat.holder.content_hash() == judged.front().holder.content_hash()) {
        newest.insert(seat.game_id);
      } else if (seat.game_id != judged.front().game_id) {
        return warn(fmt::format(
            "some of these games are another build's; --limit {} takes the newest build's alone",
            newest.size()));
      }
    }
  }

  ReviewSummary summary_of(std::vector<JudgedSeat> judged) {
    wording_.command = [this](const JudgedMove& move, const v1::SeatRecord& holder) {
      return command_to_ask_again(flags_.referee, move, holder);
    };
    return {std::move(judged), wording_, static_cast<std::size_t>(flags_.worst)};
  }

  void write_suite(const ReviewSummary& summary) {
    if (flags_.out.empty()) return;
    if (summary.mistakes().empty()) return warn("there are no mistakes, so no suite is written");
    std::vector<formats::TestPosition> positions;
    for (const JudgedMove& move : summary.mistakes()) {
      const v1::GameRecord record = reviewer_.record(move.game_id);
      formats::TestPosition& position =
          positions.emplace_back(formats::position_after(known_rules(), record, move.index));
      position.source = fmt::format("game {}, move {}", move.game_id, move.index + 1);
      for (const auto& turn : reviewer_.review(record, move.seat).turns) {
        if (turn.move_count() != move.index) continue;
        for (const auto& each : turn.scores())
          position.scores.push_back({each.move(), each.score()});
      }
    }
    formats::write_suite(known_rules(), flags_.out, positions);
    if (flags_.json) return;
    fmt::print("\nWrote {}. To try a player on them: arbiter suite PLAYER {}\n",
               reports::counted(std::ssize(positions), "position"), shell_word(flags_.out));
  }

  const ReviewFlags& flags_;
  RefereeLink link_;
  Reviewer reviewer_;
  GameTypes types_;
  std::atomic<int> cached_ = 0;
  std::mutex mutex_;  // for the rest
  Progress progress_;
  ReviewSummary::Wording wording_;
  int done_ = 0;
};

}  // namespace

void add_review_command(CLI::App& app) {
  const auto flags = std::make_shared<ReviewFlags>();
  CLI::App& command =
      *app.add_subcommand("review", "Find where a player's stored games went wrong");
  command.footer(
      "Examples:\n"
      "  arbiter review --name easy --limit 20 --out worst.obf\n"
      "  arbiter review 1 --as easy");
  auto* id = command.add_option("id", flags->id, "One game, from `arbiter games list`")
                 ->type_name("ID")
                 ->check(CLI::Range(std::int64_t{1}, largest_game_id).description(""));
  command.add_option("--as", flags->side, "In that game, a player's name or a side [each in turn]")
      ->type_name("NAME")
      ->needs(id);
  const auto add_count = [&](const char* flag, int& value, int least, int most, const char* help) {
    return command.add_option(flag, value, help)
        ->type_name("N")
        ->check(CLI::Range(least, most).description(""));
  };
  for (CLI::Option* of_many :
       {command.add_option("--name", flags->choice.name, "The player whose games to review")
            ->type_name("NAME"),
        command
            .add_option("--event", flags->choice.event, "Only those of this tournament or event")
            ->type_name("NAME"),
        command.add_option("--game", flags->choice.game, "Only those of this kind")
            ->type_name("GAME"),
        add_count("--limit", flags->limit, 0, 1'000'000'000, "Only the newest N [all]"),
        add_count("--jobs", flags->jobs, 1, 256,
                  "Games at a time [one for each core, up to 16]")}) {
    of_many->excludes(id);
  }
  add_count("--worst", flags->worst, 0, static_cast<int>(formats::max_suite_positions),
            "How many positions to list [10]");
  command.add_option("--out", flags->out, "Write those positions as a suite: .obf or .jsonl")
      ->type_name("FILE");
  command.add_flag("--json", flags->json, "Print one JSON object");
  flags->referee.add_store_to(command);
  command.callback([flags] {
    if (flags->id == 0 && flags->choice.name.empty()) {
      throw Error(Error::Invalid, "give --name NAME for a player's games, or one game's ID");
    }
    if (!flags->out.empty()) {
      formats::require_suite_format(known_rules(), flags->out);
      const DraftFile can_be_written(flags->out);
    }
    ReviewRun run(*flags);
    flags->id == 0 ? run.review_many() : run.review_one();
  });
}

}  // namespace arbiter::cli
