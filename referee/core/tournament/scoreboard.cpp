#include "tournament/scoreboard.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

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

// The seat alone decides a game between two copies of one program, so without a return game it
// counts as a draw.
GameResult as_draw(GameResult result) {
  result.winner = result.forfeiter = std::nullopt;
  result.scores.fill(std::midpoint(result.scores[0], result.scores[1]));
  return result;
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

Scoreboard::Scoreboard(int competitors) : Scoreboard(std::vector<int>(competitors)) {
  std::iota(programs_.begin(), programs_.end(), 0);
}

void Scoreboard::add(const ScheduledGame& scheduled, const GameResult& result) {
  ++games_;
  moves_ += result.moves;
  const auto [first, second] = scheduled.seats;
  if (second == nobody) return add_solo(scheduled, result);
  const bool identical = program(first) == program(second);
  add_two_seat_game(scheduled, identical && !scheduled.paired ? as_draw(result) : result);
}

void Scoreboard::add_to_totals(int competitor, int seat, const GameResult& result) {
  Totals& totals = totals_[competitor];
  v1::Tally& tally = totals.tally;
  tally.set_games(tally.games() + 1);
  if (result.ending == v1::ENDING_FINISHED) {
    ++totals.finished;
    totals.sum += result.scores.at(seat);
    totals.sum_of_squares += result.scores.at(seat) * result.scores.at(seat);
  }
  if (result.forfeiter != seat) return;
  if (result.ending == v1::ENDING_TIMEOUT) tally.set_timeouts(tally.timeouts() + 1);
  if (result.ending == v1::ENDING_CRASH) tally.set_crashes(tally.crashes() + 1);
  if (result.ending == v1::ENDING_ILLEGAL_MOVE) tally.set_illegal(tally.illegal() + 1);
}

void Scoreboard::add_two_seat_game(const ScheduledGame& scheduled, const GameResult& result) {
  add_to_totals(scheduled.seats[0], 0, result);
  add_to_totals(scheduled.seats[1], 1, result);
  const auto [low, high] = std::minmax(scheduled.seats[0], scheduled.seats[1]);
  const std::uint64_t game = hash_of(program(scheduled.seats[0]), result.fingerprint);
  Outcome outcome{low, high, 1, scheduled.deal, {game, game}};
  if (result.winner) outcome.half_points = scheduled.seats.at(*result.winner) == low ? 2 : 0;
  add_points(outcome);
  if (scheduled.paired) {
    head_to_heads_[{low, high}].paired = true;
    const auto [other, first_of_pair] =
        half_pairs_.try_emplace({low, high, scheduled.deal}, outcome);
    if (first_of_pair) return;
    outcome.half_points += other->second.half_points;
    outcome.games[0] = other->second.games[0];
    half_pairs_.erase(other);
  }
  copies_ += add_evidence(outcome, scheduled.paired);
}

void Scoreboard::add_solo(const ScheduledGame& scheduled, const GameResult& result) {
  const int competitor = scheduled.seats[0];
  add_to_totals(competitor, 0, result);
  if (!solo_games_.insert(hash_of(competitor, result.fingerprint)).second) ++copies_;
  if (totals_.size() == 1) return award(competitor, result.winner ? 2 : 0);
  auto& others = open_deals_[scheduled.deal];
  for (const auto& [other, other_result] : others) {
    const int half_points = compare_solos(result, other_result);
    const std::uint64_t both = hash_of(program(competitor), result.fingerprint) +
                               hash_of(program(other), other_result.fingerprint);
    const Outcome outcome{std::min(competitor, other),
                          std::max(competitor, other),
                          competitor < other ? half_points : 2 - half_points,
                          scheduled.deal,
                          {both, both}};
    add_points(outcome);
    add_evidence(outcome, false);
  }
  others.emplace_back(competitor, result);
  if (others.size() == totals_.size()) open_deals_.erase(scheduled.deal);
}

void Scoreboard::award(int competitor, int half_points) {
  v1::Tally& tally = totals_[competitor].tally;
  if (half_points == 2) tally.set_wins(tally.wins() + 1);
  if (half_points == 1) tally.set_draws(tally.draws() + 1);
  if (half_points == 0) tally.set_losses(tally.losses() + 1);
}

void Scoreboard::add_points(const Outcome& outcome) {
  award(outcome.low, outcome.half_points);
  award(outcome.high, 2 - outcome.half_points);
  HeadToHead& head_to_head = head_to_heads_[{outcome.low, outcome.high}];
  head_to_head.half_points += outcome.half_points;
  ++head_to_head.games;
}

int Scoreboard::add_evidence(const Outcome& outcome, bool paired) {
  const auto add = [&](Repeats& repeats, std::pair<int, int> players, int half_points,
                       stats::Evidence& evidence) {
    return repeats.add({hash_of(players, outcome.games[0]), hash_of(players, outcome.games[1])},
                       {outcome.deal, static_cast<std::uint8_t>(half_points), paired}, evidence);
  };
  const std::pair competitors(outcome.low, outcome.high);
  HeadToHead& head_to_head = head_to_heads_[competitors];
  const int copies = add(repeats_, competitors, outcome.half_points, head_to_head.evidence);
  head_to_head.copies_in_a_row = copies > 0 ? head_to_head.copies_in_a_row + 1 : 0;

  const int own = program(outcome.low);
  const int other = program(outcome.high);
  if (own != other) {
    const std::pair<int, int> programs = std::minmax(own, other);
    const int reversed = (paired ? 4 : 2) - outcome.half_points;
    add(program_repeats_, programs, own < other ? outcome.half_points : reversed,
        program_evidence_[programs]);
  }
  return copies;
}

v1::Tally Scoreboard::tally(int competitor) const {
  const Totals& totals = totals_[competitor];
  v1::Tally tally = totals.tally;
  const double count = totals.finished;
  if (count > 0) tally.set_mean(totals.sum / count);
  if (count > 1) {
    const double spread = std::max(0.0, totals.sum_of_squares - totals.sum * tally.mean());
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
      "not counted as evidence of strength. More varied --openings would avoid them, if the "
      "players can take openings.",
      scoreboard.copies(), scoreboard.games());
}

}  // namespace arbiter::tournament
