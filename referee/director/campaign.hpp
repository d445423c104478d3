#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "table/series.hpp"
#include "tournament/contest.hpp"

namespace arbiter::tournament {

// Games that have been played, by key.
using Results = std::unordered_map<std::string, GameResult>;

// A game that has yet to be played, and its place in its wave.
struct Vacancy {
  Fixture fixture;
  int place = 0;
};

// Takes a contest through its waves, playing only the games whose results are not known.
class Campaign {
 public:
  using OnGame = std::function<void(const v1::GameRecord&)>;

  Campaign(Contest contest, Results known)
      : contest_(std::move(contest)), known_(std::move(known)) {}

  // What the first incomplete wave lacks. Empty once the tournament is over.
  std::vector<Vacancy> vacancies();

  // Plays some of them. A game that is stopped or aborted stays vacant.
  void play(Referee& referee, const std::vector<Vacancy>& games, const std::stop_token& stop,
            const OnGame& on_game = {});

  // Calls `reader` with the contest. Any thread may, at any time.
  template <typename Reader>
  auto read(const Reader& reader) const {
    const std::scoped_lock lock(mutex_);
    return reader(contest_);
  }

 private:
  void open_wave(const std::vector<Fixture>& wave);

  mutable std::mutex mutex_;
  Contest contest_;
  Results known_;
  std::vector<Vacancy> vacancies_;
  std::vector<bool> filled_;  // by place
};

}  // namespace arbiter::tournament
