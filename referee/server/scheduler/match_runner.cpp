#include "scheduler/match_runner.hpp"

#include <algorithm>

#include <arbiter/text.hpp>

#include "errors/catch_error.hpp"
#include "scheduler/stored_games.hpp"

namespace arbiter {

void MatchRunner::restore(Referee& referee, std::int64_t after_id) {
  restored_.resize(match_.games_planned());
  // The second player's games are these too, unless each plays alone.
  for (int player = 0; player < std::ssize(players_); ++player) {
    if (player == 1 && match_.scheduled(0).seats[1] != tournament::nobody) break;
    const GameFilter filter{
        .status = v1::STATUS_OVER, .name = match_.name_of(player), .after_id = after_id};
    referee.store().read([&](Database& database) {
      visit_games(database, filter, [&](const v1::GameRecord& record) {
        const auto number = is_decided(record) ? match_.number_of(record) : std::nullopt;
        if (!number || restored_[*number] || tournament::find_damage(referee.registry(), record)) {
          return true;
        }
        restored_[*number] = true;
        ++resumed_;
        return add_result(record);
      });
    });
  }
}

void MatchRunner::play(Referee& referee, Priority priority, const std::stop_token& stop,
                       const std::optional<Caller>& caller) {
  std::vector<std::string> names;
  names.reserve(players_.size());
  for (const PlayerHandle& player : players_) names.push_back(player->facts().name);
  const JobSettings settings{.name = "the match of " + join(names, " and "),
                             .priority = priority,
                             .jobs = match_.settings().jobs(),
                             .reuse = match_.settings().reuse(),
                             .stop = stop,
                             .caller = caller};
  report_progress();
  const auto failure = catch_error([&] { run_job(referee, settings, *this); });
  report_progress();
  if (failure) throw Error(*failure);
  if (stop.stop_requested()) throw Error(Error::Cancelled, "the match was stopped");
}

std::optional<GamePlan> MatchRunner::next_game() {
  while (next_number_ < std::ssize(restored_) && restored_[next_number_]) ++next_number_;
  if (next_number_ == match_.games_planned()) return std::nullopt;
  const int number = next_number_++;
  return GamePlan{match_.new_record(number), seated(match_.scheduled(number), players_)};
}

bool MatchRunner::add_result(const v1::GameRecord& record) {
  constexpr std::size_t full_message = 1 << 20;
  const std::scoped_lock lock(mutex_);
  match_.add(record, [&](int number, v1::GameRecord counted) {
    if (is_wanted(number, counted)) {
      response_bytes_ += counted.ByteSizeLong();
      *response_.add_records() = std::move(counted);
    }
    if (response_bytes_ > full_message) send();
    has_news_ = true;
  });
  return !match_.settled();
}

void MatchRunner::report_progress() {
  const std::scoped_lock lock(mutex_);
  if (has_news_) send();
}

bool MatchRunner::is_wanted(int number, const v1::GameRecord& record) {
  constexpr int max_examples = 3;
  if (with_records_) return is_decided(record);
  if (!tournament::is_forfeit(record)) return false;
  const int player = match_.scheduled(number).seats.at(record.result().loser());
  return ++forfeits_[{player, record.result().ending()}] <= max_examples;
}

void MatchRunner::send() {
  *response_.mutable_report() = match_.report();
  response_.mutable_report()->set_resumed(std::min(resumed_, response_.report().games_planned()));
  response_.mutable_report()->set_resumable(resumable_);
  send_(std::exchange(response_, {}));
  response_bytes_ = 0;
  has_news_ = false;
}

}  // namespace arbiter
