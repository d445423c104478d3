#include "tournament/ledger.hpp"

#include <algorithm>
#include <cmath>

#include <boost/container_hash/hash.hpp>
#include <fmt/format.h>

#include "statistics/sprt.hpp"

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

statistics::Counts Meeting::counts() const {
  return paired ? statistics::Counts(evidence.pairs) : evidence.singles;
}

bool Meeting::exhausted() const { return copies_in_a_row >= 100; }

bool Meeting::settles(const v1::Sprt& sprt) const {
  const double llr = statistics::log_likelihood_ratio(counts(), sprt);
  return exhausted() || statistics::verdict(llr) != v1::SPRT_VERDICT_UNSPECIFIED;
}

void Ledger::add(const Fixture& fixture, const GameResult& result) {
  ++games_;
  moves_ += result.moves;
  add_to_account(fixture.seats[0], 0, result);
  if (fixture.seats[1] == nobody) return add_solo(fixture, result);
  add_to_account(fixture.seats[1], 1, result);
  add_duel(fixture, result);
}

void Ledger::add_to_account(int competitor, int seat, const GameResult& result) {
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

void Ledger::add_duel(const Fixture& fixture, const GameResult& result) {
  const auto [low, high] = std::minmax(fixture.seats[0], fixture.seats[1]);
  Bout bout{low, high, 1, hash_of(fixture.seats[0], result.fingerprint)};
  if (result.winner) bout.half_points = fixture.seats.at(*result.winner) == low ? 2 : 0;
  Meeting& meeting = score(bout);
  if (!fixture.paired) {
    if (is_new(bout, meeting)) {
      ++meeting.evidence.singles.at(bout.half_points);
    } else {
      ++copies_;
    }
    return;
  }
  meeting.paired = true;
  const auto [other, first_of_pair] = half_pairs_.try_emplace({low, high, fixture.deal}, bout);
  if (first_of_pair) return;
  bout.half_points += other->second.half_points;
  bout.fingerprint += other->second.fingerprint;
  half_pairs_.erase(other);
  if (is_new(bout, meeting)) {
    ++meeting.evidence.pairs.at(bout.half_points);
  } else {
    copies_ += 2;
  }
}

void Ledger::add_solo(const Fixture& fixture, const GameResult& result) {
  const int competitor = fixture.seats[0];
  if (!seen_.insert(hash_of(competitor, result.fingerprint)).second) ++copies_;
  if (accounts_.size() == 1) return award(competitor, result.winner ? 2 : 0);
  auto& others = open_deals_[fixture.deal];
  for (const auto& [other, other_result] : others) {
    const GameResult& low = competitor < other ? result : other_result;
    const GameResult& high = competitor < other ? other_result : result;
    const Bout bout{std::min(competitor, other), std::max(competitor, other),
                    compare_solos(low, high), hash_of(low.fingerprint, high.fingerprint)};
    Meeting& meeting = score(bout);
    if (is_new(bout, meeting)) ++meeting.evidence.singles.at(bout.half_points);
  }
  others.emplace_back(competitor, result);
  if (others.size() == accounts_.size()) open_deals_.erase(fixture.deal);
}

void Ledger::award(int competitor, int half_points) {
  v1::Tally& tally = accounts_[competitor].tally;
  if (half_points == 2) tally.set_wins(tally.wins() + 1);
  if (half_points == 1) tally.set_draws(tally.draws() + 1);
  if (half_points == 0) tally.set_losses(tally.losses() + 1);
}

Meeting& Ledger::score(const Bout& bout) {
  award(bout.low, bout.half_points);
  award(bout.high, 2 - bout.half_points);
  Meeting& meeting = meetings_[{bout.low, bout.high}];
  meeting.half_points += bout.half_points;
  ++meeting.games;
  return meeting;
}

bool Ledger::is_new(const Bout& bout, Meeting& meeting) {
  const bool fresh = seen_.insert(hash_of(bout.low, bout.high, bout.fingerprint)).second;
  meeting.copies_in_a_row = fresh ? 0 : meeting.copies_in_a_row + 1;
  return fresh;
}

v1::Tally Ledger::tally(int competitor) const {
  const Account& account = accounts_[competitor];
  v1::Tally tally = account.tally;
  const double count = account.finished;
  if (count > 0) tally.set_mean(account.sum / count);
  if (count > 1) {
    const double spread = std::max(0.0, account.sum_of_squares - account.sum * tally.mean());
    tally.set_mean_error(statistics::z_95 * std::sqrt(spread / (count - 1) / count));
  }
  return tally;
}

Meeting Ledger::meeting(int first, int second) const {
  const auto found = meetings_.find(std::minmax(first, second));
  if (found == meetings_.end()) return {};
  Meeting meeting = found->second;
  if (first > second) {
    meeting.half_points = 2 * meeting.games - meeting.half_points;
    meeting.evidence = meeting.evidence.reversed();
  }
  return meeting;
}

std::optional<double> score_of(const v1::Tally& tally) {
  const int results = tally.wins() + tally.draws() + tally.losses();
  if (results == 0) return std::nullopt;
  return (tally.wins() + tally.draws() / 2.0) / results;
}

std::optional<std::string> copies_warning(const Ledger& ledger) {
  if (ledger.copies() == 0) return std::nullopt;
  return fmt::format(
      "{} of the {} games repeat earlier ones move for move. The copies are in the score, but are "
      "not counted as evidence of strength. More varied --openings would avoid them.",
      ledger.copies(), ledger.games());
}

}  // namespace arbiter::tournament
