#include "tournament/baseline_games.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include <arbiter/error.hpp>

#include "stats/comparison.hpp"

namespace arbiter::tournament {

bool is_close(const v1::GradedScore& score, double threshold) {
  // No number of games proves 100%, and more of them could only spoil a sweep.
  return score.games() > 0 && threshold < 1 && score.low() < threshold && threshold < score.high();
}

std::vector<v1::GradedScore> unplayed_scores(const v1::Rubric& rubric) {
  std::vector<v1::GradedScore> scores;
  for (const v1::ScoreThreshold& threshold : rubric.scores()) {
    auto score = std::ranges::find(scores, threshold.baseline(), &v1::GradedScore::baseline);
    if (score == scores.end()) score = scores.emplace(score);
    score->set_baseline(threshold.baseline());
    score->add_thresholds(threshold.percent() / 100);
  }
  return scores;
}

BaselineGames::BaselineGames(const v1::Rubric& rubric, const Conditions& conditions,
                             const Field& field, const std::vector<bool>& is_baseline,
                             int first_deal)
    : solo_(conditions.solo()), first_deal_(first_deal), is_baseline_(is_baseline) {
  const int games_a_deal = solo_ ? 1 : 2;
  usual_deals_ = (conditions.settings().games() + games_a_deal - 1) / games_a_deal;
  max_deals_ = usual_deals_ + rubric.extra_games() / games_a_deal;
  for (const v1::GradedScore& score : unplayed_scores(rubric)) {
    const auto baseline = std::ranges::find(field, score.baseline(), &Competitor::name);
    for (int entry = 0; entry < std::ssize(field); ++entry) {
      if (is_baseline[entry]) continue;
      series_.push_back({entry, static_cast<int>(baseline - field.begin()), usual_deals_, score});
    }
  }
  const std::int64_t games = std::ssize(series_) * max_deals_ * games_a_deal;
  if (games <= max_games) return;
  throw Error(Error::Invalid,
              fmt::format("the rubric may need {} games, over the limit of {}", games, max_games));
}

void BaselineGames::record(const ScheduledGame& scheduled, const GameResult& result) {
  if (series_.empty()) return;
  const auto [first, second] = scheduled.seats;
  if (solo_ || is_baseline_[first] != is_baseline_[second]) results_[key_of(scheduled)] = result;
}

std::vector<ScheduledGame> BaselineGames::uncounted(const Series& series) const {
  std::vector<ScheduledGame> games;
  for (int deal = first_deal_ + series.counted; deal < first_deal_ + series.wanted; ++deal) {
    games.push_back({{series.entry, solo_ ? nobody : series.baseline}, deal, !solo_});
    games.push_back({{series.baseline, solo_ ? nobody : series.entry}, deal, !solo_});
  }
  return games;
}

bool BaselineGames::has_results(const Series& series) const {
  return std::ranges::all_of(uncounted(series),
                             [&](const auto& game) { return results_.contains(key_of(game)); });
}

void BaselineGames::count(Series& series) const {
  for (ScheduledGame game : uncounted(series)) {
    const GameResult& result = results_.at(key_of(game));
    for (int& seat : game.seats) {
      if (seat != nobody) seat = seat == series.entry ? 0 : 1;
    }
    series.scoreboard.add(game, result);
  }
  if (series.counted == 0) series.usual_tally = series.scoreboard.tally(0);
  series.counted = series.wanted;
  const HeadToHead head_to_head = series.scoreboard.head_to_head(0, 1);
  v1::GradedScore& score = series.score;
  score.set_games(head_to_head.games);
  score.set_extra_games((series.counted - usual_deals_) * (solo_ ? 1 : 2));
  score.set_score(head_to_head.half_points / (2.0 * head_to_head.games));
  const auto [low, high] = stats::score_interval(score.score(), head_to_head.evidence);
  score.set_low(low);
  score.set_high(high);
}

bool BaselineGames::needs_more(const Series& series) const {
  constexpr int max_repeated_deals = 4;  // in a row; more games would only repeat them too
  return series.wanted < max_deals_ &&
         series.scoreboard.head_to_head(0, 1).copies_in_a_row < max_repeated_deals &&
         std::ranges::any_of(
             series.score.thresholds(),
             [&](double threshold) { return is_close(series.score, threshold); });
}

// A step doubles a series. Each look at an interval is a chance to be misled, and on a cluster each
// wave is a wait in the queue, so there are few of both.
std::vector<ScheduledGame> BaselineGames::next_wave() {
  constexpr int min_step = 5;
  std::vector<ScheduledGame> wave;
  std::set<Key> listed;  // entries that play alone share the baseline's games
  for (Series& series : series_) {
    while (series.counted < series.wanted && has_results(series)) {
      count(series);
      if (!needs_more(series)) break;
      series.wanted = std::min(series.wanted + std::max(series.wanted, min_step), max_deals_);
    }
    for (const ScheduledGame& game : uncounted(series)) {
      const Key key = key_of(game);
      if (!results_.contains(key) && listed.insert(key).second) wave.push_back(game);
    }
  }
  return wave;
}

bool BaselineGames::forgo_extra_games() {
  const auto has_a_step = [&](const Series& one) { return one.counted > 0 || has_results(one); };
  if (!std::ranges::all_of(series_, has_a_step)) return false;
  for (Series& series : series_) {
    if (has_results(series)) count(series);
    series.wanted = series.counted;
  }
  return true;
}

std::vector<v1::GradedScore> BaselineGames::scores(int competitor) const {
  std::vector<v1::GradedScore> scores;
  for (const Series& series : series_) {
    if (series.entry == competitor) scores.push_back(series.score);
  }
  return scores;
}

std::vector<v1::Tally> BaselineGames::usual_tallies(int competitor) const {
  std::vector<v1::Tally> tallies;
  for (const Series& series : series_) {
    if (series.entry == competitor) tallies.push_back(series.usual_tally);
  }
  return tallies;
}

}  // namespace arbiter::tournament
