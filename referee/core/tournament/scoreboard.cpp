#include "tournament/scoreboard.hpp"

#include <algorithm>
#include <cmath>

#include <boost/container_hash/hash.hpp>
#include <fmt/format.h>

#include "stats/sprt.hpp"

namespace arbiter::tournament {
namespace {

template <typename... Values>
std::uint64_t hash_of(Values... values) {
  std::size_t hash = 0;
  (boost::hash_combine(hash, values), ...);
  return hash;
}

// A forfeit loses to any score, or a player could crash to keep a lead.
int compare_solos(const GameResult& own, const GameResult& other) {
  const auto worth = [](const GameResult& result) {
    return result.forfeiter ? std::nullopt : std::optional(result.scores[0]);
  };
  return 1 + int{worth(own) > worth(other)} - int{worth(own) < worth(other)};
}

}  // namespace

stats::Counts HeadToHead::counts() const {
  return paired ? stats::Counts(evidence.pairs) : evidence.singles;
}

bool HeadToHead::exhausted() const { return copies_in_a_row >= 100; }

bool HeadToHead::settles(const v1::Sprt& sprt) const {
  const double llr = stats::log_likelihood_ratio(counts(), sprt);
  return exhausted() || stats::verdict(llr) != v1::SPRT_VERDICT_UNSPECIFIED;
}

void Scoreboard::add(const ScheduledGame& scheduled, const GameResult& result) {
  ++games_;
  moves_ += result.moves;
  add_to_account(scheduled.seats[0], 0, result);
  if (scheduled.seats[1] == nobody) return add_solo(scheduled, result);
  add_to_account(scheduled.seats[1], 1, result);
  add_two_seat_game(scheduled, result);
}

void Scoreboard::add_to_account(int competitor, int seat, const GameResult& result) {
  Account& account = accounts_[competitor];
  v1::Tally& tally = account.tally;
  tally.set_games(tally.games() + 1);
  if (result.ending == v1::ENDING_FINISHED) {
    ++account.finished;
    account.sum += result.scores.at(seat);
    account.sum_of_squares += result.scores.at(seat) * result.scores.at(seat);
  }
  if (result.forfeiter != seat) return;
  if (result.ending == v1::ENDING_TIMEOUT) tally.set_timeouts(tally.timeouts() + 1);
  if (result.ending == v1::ENDING_CRASH) tally.set_crashes(tally.crashes() + 1);
  if (result.ending == v1::ENDING_ILLEGAL_MOVE) tally.set_illegal(tally.illegal() + 1);
}

void Scoreboard::add_two_seat_game(const ScheduledGame& scheduled, const GameResult& result) {
  const auto [low, high] = std::minmax(scheduled.seats[0], scheduled.seats[1]);
  Bout bout{low, high, 1, hash_of(scheduled.seats[0], result.fingerprint)};
  if (result.winner) bout.half_points = scheduled.seats.at(*result.winner) == low ? 2 : 0;
  HeadToHead& head_to_head = score(bout);
  if (!scheduled.paired) {
    if (is_new(bout, head_to_head)) {
      ++head_to_head.evidence.singles.at(bout.half_points);
    } else {
      ++copies_;
    }
    return;
  }
  head_to_head.paired = true;
  const auto [other, first_of_pair] = half_pairs_.try_emplace({low, high, scheduled.deal}, bout);
  if (first_of_pair) return;
  bout.half_points += other->second.half_points;
  bout.fingerprint += other->second.fingerprint;
  half_pairs_.erase(other);
  if (is_new(bout, head_to_head)) {
    ++head_to_head.evidence.pairs.at(bout.half_points);
  } else {
    copies_ += 2;
  }
}

void Scoreboard::add_solo(const ScheduledGame& scheduled, const GameResult& result) {
  const int competitor = scheduled.seats[0];
  if (!seen_.insert(hash_of(competitor, result.fingerprint)).second) ++copies_;
  if (accounts_.size() == 1) return award(competitor, result.winner ? 2 : 0);
  auto& others = open_deals_[scheduled.deal];
  for (const auto& [other, other_result] : others) {
    const GameResult& low = competitor < other ? result : other_result;
    const GameResult& high = competitor < other ? other_result : result;
    const Bout bout{std::min(competitor, other), std::max(competitor, other),
                    compare_solos(low, high), hash_of(low.fingerprint, high.fingerprint)};
    HeadToHead& head_to_head = score(bout);
    if (is_new(bout, head_to_head)) ++head_to_head.evidence.singles.at(bout.half_points);
  }
  others.emplace_back(competitor, result);
  if (others.size() == accounts_.size()) open_deals_.erase(scheduled.deal);
}

void Scoreboard::award(int competitor, int half_points) {
  v1::Tally& tally = accounts_[competitor].tally;
  if (half_points == 2) tally.set_wins(tally.wins() + 1);
  if (half_points == 1) tally.set_draws(tally.draws() + 1);
  if (half_points == 0) tally.set_losses(tally.losses() + 1);
}

HeadToHead& Scoreboard::score(const Bout& bout) {
  award(bout.low, bout.half_points);
  award(bout.high, 2 - bout.half_points);
  HeadToHead& head_to_head = head_to_heads_[{bout.low, bout.high}];
  head_to_head.half_points += bout.half_points;
  ++head_to_head.games;
  return head_to_head;
}

bool Scoreboard::is_new(const Bout& bout, HeadToHead& head_to_head) {
  const bool fresh = seen_.insert(hash_of(bout.low, bout.high, bout.fingerprint)).second;
  head_to_head.copies_in_a_row = fresh ? 0 : head_to_head.copies_in_a_row + 1;
  return fresh;
}

v1::Tally Scoreboard::tally(int competitor) const {
  const Account& account = accounts_[competitor];
  v1::Tally tally = account.tally;
  const double count = account.finished;
  if (count > 0) tally.set_mean(account.sum / count);
  if (count > 1) {
    const double spread = std::max(0.0, account.sum_of_squares - account.sum * tally.mean());
    tally.set_mean_error(stats::z_95 * std::sqrt(spread / (count - 1) / count));
  }
  return tally;
}

HeadToHead Scoreboard::head_to_head(int first, int second) const {
  const auto found = head_to_heads_.find(std::minmax(first, second));
  if (found == head_to_heads_.end()) return {};
  HeadToHead head_to_head = found->second;
  if (first > second) {
    head_to_head.half_points = 2 * head_to_head.games - head_to_head.half_points;
    head_to_head.evidence = head_to_head.evidence.reversed();
  }
  return head_to_head;
}

std::optional<double> score_of(const v1::Tally& tally) {
  const int results = tally.wins() + tally.draws() + tally.losses();
  if (results == 0) return std::nullopt;
  return (tally.wins() + tally.draws() / 2.0) / results;
}

std::optional<std::string> copies_warning(const Scoreboard& scoreboard) {
  if (scoreboard.copies() == 0) return std::nullopt;
  return fmt::format(
      "{} of the {} games repeat earlier ones move for move. The copies are in the score, but are "
      "not counted as evidence of strength. More varied --openings would avoid them.",
      scoreboard.copies(), scoreboard.games());
}

}  // namespace arbiter::tournament
