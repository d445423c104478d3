#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <semaphore>
#include <utility>

#include <fmt/format.h>

#include <arbiter/v1/match_service.pb.h>

#include "api/services.hpp"
#include "errors/catch_error.hpp"
#include "game/status.hpp"
#include "games/registry.hpp"
#include "scheduler/series.hpp"
#include "system/resources.hpp"
#include "threads/periodic_task.hpp"
#include "tournament/match.hpp"

namespace arbiter {
namespace {

using tournament::Match;

constexpr int visitor_games = 10'000;
constexpr int visitor_jobs = 2;
constexpr int visitor_matches = 4;

// Takes the games as they end, counts them in their own order, and keeps the caller informed.
class MatchFeed {
 public:
  MatchFeed(Match& match, Call& call, bool with_records)
      : match_(match), call_(call), with_records_(with_records) {}

  // False once no more games are wanted.
  bool add(const v1::GameRecord& record) {
    const std::scoped_lock lock(mutex_);
    early_.emplace(std::stoi(record.event_key()) - 1, record);
    while (!match_.settled() && !early_.empty() && early_.begin()->first == counted_) {
      count(std::move(early_.extract(early_.begin()).mapped()));
    }
    return !match_.settled();
  }

  void send_news() {
    const std::scoped_lock lock(mutex_);
    if (sent_ != counted_) send();
  }

 private:
  void count(v1::GameRecord record) {
    constexpr std::size_t full_message = 1 << 20;
    match_.add(counted_, record);
    const bool wanted = (with_records_ && is_decided(record)) || is_example(record);
    ++counted_;
    if (!wanted) return;
    bytes_ += record.ByteSizeLong();
    *response_.add_records() = std::move(record);
    if (bytes_ > full_message) send();
  }

  bool is_example(const v1::GameRecord& record) {
    constexpr int examples = 3;
    if (!tournament::is_forfeit(record)) return false;
    const int player = match_.scheduled(counted_).seats.at(record.result().loser());
    return ++forfeits_[{player, record.result().ending()}] <= examples;
  }

  void send() {
    *response_.mutable_report() = match_.report();
    call_.send(std::exchange(response_, {}));
    bytes_ = 0;
    sent_ = counted_;
  }

  Match& match_;
  Call& call_;
  bool with_records_;
  std::mutex mutex_;
  std::map<int, v1::GameRecord> early_;
  std::map<std::pair<int, v1::Ending>, int> forfeits_;
  v1::PlayMatchResponse response_;
  std::size_t bytes_ = 0;
  int counted_ = 0;
  int sent_ = -1;
};

v1::MatchSettings within_visitor_limits(v1::MatchSettings settings) {
  if (settings.games() > visitor_games) {
    throw Error(Error::Denied,
                fmt::format("a match of over {} games needs the operator's token", visitor_games));
  }
  if (settings.games() == 0 && settings.has_sprt()) settings.set_games(visitor_games);
  const int jobs = settings.jobs() == 0 ? core_count() : settings.jobs();
  settings.set_jobs(std::min(jobs, visitor_jobs));
  return settings;
}

Match arrange_match(Referee& referee, const v1::PlayMatchRequest& request,
                    const Principal& principal, std::vector<PlayerHandle>& players) {
  if (request.players().empty() || request.players_size() > 2) {
    throw Error(Error::Invalid, "a match needs one or two players");
  }
  const v1::MatchSettings& asked = request.settings();
  const auto settings =
      principal.may(Permission::ExceedQuotas) ? asked : within_visitor_limits(asked);
  const Rules& rules = find_game(asked.game());
  const OptionMap options =
      complete_options(rules, {asked.options().begin(), asked.options().end()});
  std::vector<PlayerFacts> facts;
  for (const std::string& spec : request.players()) {
    players.push_back(referee.resolve(spec, rules, options, principal));
    facts.push_back(players.back()->facts());
  }
  Match match(settings, facts);
  if (settings.jobs() < asked.jobs()) {
    match.warn(fmt::format("without the operator's token a match has {} jobs", visitor_jobs));
  }
  return match;
}

void play_games(Referee& referee, Match& match, const std::vector<PlayerHandle>& players,
                MatchFeed& feed, const std::stop_token& caller_gone) {
  std::stop_source stop;
  const std::stop_callback follow(caller_gone, [&] { stop.request_stop(); });
  const PeriodicTask ticker(std::chrono::milliseconds(100), [&] { feed.send_news(); });
  int planned = 0;
  play_series(
      referee,
      {.jobs = match.settings().jobs(),
       .reuse = match.settings().reuse(),
       .stop = stop.get_token()},
      [&]() -> std::optional<GamePlan> {
        if (planned == match.games_planned()) return std::nullopt;
        const int number = planned++;
        return GamePlan{match.new_record(number), seated(match.scheduled(number), players)};
      },
      [&](const v1::GameRecord& record) {
        if (!feed.add(record)) stop.request_stop();
      });
}

void play_match(Referee& referee, const v1::PlayMatchRequest& request, Call& call) {
  std::vector<PlayerHandle> players;
  Match match = arrange_match(referee, request, call.principal(), players);
  MatchFeed feed(match, call, request.with_records());
  feed.send_news();
  const auto failure =
      catch_error([&] { play_games(referee, match, players, feed, call.stop_token()); });
  feed.send_news();
  if (failure) throw Error(*failure);
  if (call.stop_token().stop_requested()) throw Error(Error::Cancelled, "the match was stopped");
}

using VisitorPlaces = std::counting_semaphore<visitor_matches>;

// Gives the place back when destroyed.
auto take_place(VisitorPlaces& places) {
  if (!places.try_acquire()) {
    throw Error(Error::OverLimit,
                fmt::format("visitors are running {} matches already; try later", visitor_matches));
  }
  return std::shared_ptr<VisitorPlaces>(&places, [](VisitorPlaces* all) { all->release(); });
}

}  // namespace

void add_match_service(Router& router, Referee& referee) {
  const auto places = std::make_shared<VisitorPlaces>(visitor_matches);
  router.stream<v1::PlayMatchRequest>([&referee, places](const auto& request, Call& call) {
    const auto place =
        call.principal().may(Permission::ExceedQuotas) ? nullptr : take_place(*places);
    play_match(referee, request, call);
  });
}

}  // namespace arbiter
