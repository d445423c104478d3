#include "cli/review_summary.hpp"

#include <algorithm>
#include <set>

#include <boost/container_hash/hash.hpp>
#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "cli/move_reports.hpp"
#include "cli/output.hpp"
#include "game/adaptive_level.hpp"
#include "game/time_control.hpp"
#include "reports/wording.hpp"

namespace arbiter::cli {
namespace {

constexpr double smallest_listed_loss = 1;

double ratio(double part, std::int64_t whole) {
  return whole == 0 ? 0 : part / static_cast<double>(whole);
}

// All that the clock would have allowed for so many moves. 0 if there is no clock.
std::int64_t time_allowed(const v1::TimeControl& clock, std::int64_t moves) {
  const std::int64_t by_bank = clock.bank_us() + clock.increment_us() * moves;
  const std::int64_t by_limit = clock.move_limit_us() * moves;
  if (clock.bank_us() == 0) return by_limit;
  return by_limit == 0 ? by_bank : std::min(by_bank, by_limit);
}

std::string time_text(std::int64_t microseconds) {
  const Duration time(microseconds);
  return time < std::chrono::milliseconds(1) ? format_duration(time) : format_rounded_up(time);
}

// The first `count`, leaving out the copies in repeated games.
std::vector<JudgedMove> distinct_moves(const std::vector<JudgedMove>& moves, std::size_t count) {
  std::vector<JudgedMove> kept;
  std::set<std::size_t> seen;
  for (const JudgedMove& move : moves) {
    if (kept.size() < count && seen.insert(move.line_hash).second) kept.push_back(move);
  }
  return kept;
}

}  // namespace

JudgedSeat::JudgedSeat(const v1::GameRecord& record, int seat, const SeatReview& review)
    : game_id(record.id()), result(record.result()), seat(seat), holder(record.seats(seat)) {
  result.clear_fault();
  holder.clear_log();
  time.add(record, seat);
  std::size_t hash = boost::hash_value(options_of(record));
  auto turn = review.turns.begin();
  for (int index = 0; index < record.moves_size(); ++index) {
    const v1::MoveRecord& move = record.moves(index);
    length += int{move.source() != v1::MOVE_SOURCE_FORCED};
    boost::hash_combine(hash, move.text());
    if (turn == review.turns.end() || turn->move_count() != index) continue;
    const v1::MoveScore& best = turn->scores(0);
    moves.push_back({game_id, seat, index, printable(move.text()), printable(best.move()),
                     best.score(), turn->loss(), best.exact(), move.charged_us()});
    if (move.report().has_depth()) moves.back().depth = move.report().depth();
    moves.back().line_hash = hash;
    ++turn;
  }
}

void ReviewSummary::Phase::add(const JudgedMove& move) {
  best_moves += int{move.loss == 0};
  turned += int{move.turns_win_into_loss()};
  loss += move.loss;
  times.add(move.charged_us);
  if (move.depth) depths.add(*move.depth);
}

double ReviewSummary::Phase::mean_loss() const { return ratio(loss, times.count); }

ReviewSummary::ReviewSummary(std::vector<JudgedSeat> seats, Wording wording, std::size_t worst)
    : seats_(std::move(seats)), wording_(std::move(wording)), worst_(worst) {
  // The phases are the thirds of the longest game.
  int longest = 3;
  for (const JudgedSeat& seat : seats_) longest = std::max(longest, seat.length);
  const int third = (longest + 2) / 3;
  phases_[1].first_move = third + 1;
  phases_[2].first_move = 2 * third + 1;

  std::set<std::int64_t> games;
  std::vector<JudgedMove> costly;
  for (const JudgedSeat& seat : seats_) {
    games.insert(seat.game_id);
    const v1::Result& result = seat.result;
    const v1::Verdict verdict = verdict_for(result, seat.seat);
    const bool lost = verdict == v1::VERDICT_LOSS;
    ++(verdict == v1::VERDICT_WIN ? wins_ : lost ? losses_ : draws_);
    const bool gave_up = result.has_loser() && result.loser() == seat.seat;
    forfeits_ += int{gave_up && result.ending() != v1::ENDING_RESIGNED};
    timeouts_ += int{gave_up && result.ending() == v1::ENDING_TIMEOUT};
    losses_from_a_win_ +=
        int{lost && std::ranges::any_of(seat.moves, &JudgedMove::turns_win_into_loss)};
    at_deadline_ += seat.time.at_deadline;
    const std::int64_t allowed = time_allowed(seat.holder.clock(), seat.time.moves.count);
    allowed_us_ += allowed;
    if (allowed > 0) used_us_ += seat.time.moves.total;
    for (const JudgedMove& move : seat.moves) {
      phases_.at(std::min(move.index / third, 2)).add(move);
      whole_.add(move);
      if (move.loss >= smallest_listed_loss) costly.push_back(move);
    }
  }
  games_ = static_cast<int>(games.size());
  std::ranges::stable_sort(costly, std::greater{}, &JudgedMove::loss);
  std::ranges::copy_if(costly, std::back_inserter(turning_points_),
                       &JudgedMove::turns_win_into_loss);
  mistakes_ = distinct_moves(costly, worst_);
}

const v1::SeatRecord& ReviewSummary::holder_of(const JudgedMove& move) const {
  return std::ranges::find_if(seats_,
                              [&](const JudgedSeat& seat) {
                                return seat.game_id == move.game_id && seat.seat == move.seat;
                              })
      ->holder;
}

void ReviewSummary::print(const std::string& name) const {
  using reports::counted;
  fmt::print("{}: {}, won {}, drew {}, lost {}", name, counted(games_, "game"), wins_, draws_,
             losses_);
  if (forfeits_ > 0) fmt::print(" ({} by forfeit)", forfeits_);
  fmt::print("\nIt lost {:.2f} {} a move, over {}.\n\n", whole_.mean_loss(), wording_.unit,
             counted(whole_.times.count, "move"));
  print_phases();
  print_time();
  if (turning_points_.empty()) {
    fmt::print("\nNo move turned a win into a loss.\n");
  } else {
    const auto listed = distinct_moves(turning_points_, worst_);
    fmt::print("\n{} turned a win into a loss, and {} of its lost games had such a move.{}\n",
               counted(std::ssize(turning_points_), "move"), losses_from_a_win_,
               listed.size() < turning_points_.size() && !listed.empty() ? " The worst:" : "");
    print_moves(listed, false);
  }
  if (mistakes_.empty()) return;
  fmt::print("\nThe worst positions, each with the command that puts it to the player again:\n");
  print_moves(mistakes_, true);
}

void ReviewSummary::print_phases() const {
  std::vector<std::vector<std::string>> rows;
  for (std::size_t at = 0; at < phases_.size(); ++at) {
    const Phase& phase = phases_.at(at);
    const std::int64_t moves = phase.times.count;
    if (moves == 0) continue;
    const std::string end =
        at + 1 < phases_.size() ? fmt::format("-{}", phases_.at(at + 1).first_move - 1) : " on";
    rows.push_back(
        {fmt::format("{} ({}{})", phase.name, phase.first_move, end), std::to_string(moves),
         fmt::format("{:.2f}", phase.mean_loss()),
         fmt::format("{:.0f}%", 100 * ratio(static_cast<double>(phase.best_moves), moves)),
         std::to_string(phase.turned), milliseconds_text(phase.times.mean()),
         phase.depths.count == 0
             ? ""
             : fmt::format("{:.1f}",
                           ratio(static_cast<double>(phase.depths.total), phase.depths.count))});
  }
  print_used_columns(
      {"Phase", "Moves", "Lost a move", "Best move", "Wins to losses", "Mean ms", "Mean depth"},
      std::move(rows));
}

void ReviewSummary::print_time() const {
  if (whole_.times.total == 0) return;
  fmt::print("\nTime: {} a move, and {} at most.",
             time_text(std::max<std::int64_t>(whole_.times.mean(), 1)),
             time_text(whole_.times.longest));
  if (allowed_us_ > 0) {
    const double percent = 100 * ratio(static_cast<double>(used_us_), allowed_us_);
    fmt::print(" It used {}% of what its clock allowed.",
               percent < 1 ? "under 1" : fmt::format("{:.0f}", percent));
  }
  if (at_deadline_ > 0)
    fmt::print(" The deadline cut off {}.", reports::counted(at_deadline_, "move"));
  if (timeouts_ > 0) fmt::print(" It lost {} on time.", reports::counted(timeouts_, "game"));
  fmt::print("\n");
}

void ReviewSummary::print_moves(const std::vector<JudgedMove>& moves, bool with_commands) const {
  std::vector<std::vector<std::string>> rows;
  rows.reserve(moves.size());
  for (const JudgedMove& move : moves) {
    const auto number = [&](double value, bool with_sign) {
      const int decimals = move.exact ? 0 : 1;
      return with_sign ? fmt::format("{:+.{}f}", value + 0.0, decimals)
                       : fmt::format("{:.{}f}", value, decimals);
    };
    rows.push_back(
        {std::to_string(move.game_id), std::to_string(move.index + 1), wording_.roles.at(move.seat),
         move.played, number(move.best_score - move.loss, true), move.best,
         number(move.best_score, true), number(move.loss, false), move.exact ? "exact" : ""});
  }
  print_used_columns({"Game", "Move", "Side", "Played", "Score", "Best", "Score", "Lost", ""},
                     std::move(rows), [&](std::size_t row) {
                       if (!with_commands) return;
                       fmt::print("      {}\n",
                                  wording_.command(moves[row], holder_of(moves[row])));
                     });
}

boost::json::array ReviewSummary::json_of(const std::vector<JudgedMove>& moves) const {
  boost::json::array objects;
  for (const JudgedMove& move : moves) {
    const v1::SeatRecord& holder = holder_of(move);
    objects.push_back({{"game", move.game_id},
                       {"move", move.index + 1},
                       {"name", holder.name()},
                       {"side", wording_.roles.at(move.seat)},
                       {"played", move.played},
                       {"played_score", move.best_score - move.loss},
                       {"best", move.best},
                       {"best_score", move.best_score},
                       {"loss", move.loss},
                       {"exact", move.exact},
                       {"command", wording_.command(move, holder)}});
  }
  return objects;
}

boost::json::object ReviewSummary::json() const {
  boost::json::array phases;
  for (const Phase& phase : phases_) {
    phases.push_back({{"name", phase.name},
                      {"first_move", phase.first_move},
                      {"moves", phase.times.count},
                      {"mean_loss", phase.mean_loss()},
                      {"best_moves", phase.best_moves},
                      {"turning_points", phase.turned},
                      {"mean_us", phase.times.mean()}});
  }
  return {{"games", games_},
          {"wins", wins_},
          {"draws", draws_},
          {"losses", losses_},
          {"forfeits", forfeits_},
          {"moves", whole_.times.count},
          {"unit", wording_.unit},
          {"mean_loss", whole_.mean_loss()},
          {"phases", std::move(phases)},
          {"time", boost::json::object{{"mean_us", whole_.times.mean()},
                                       {"longest_us", whole_.times.longest},
                                       {"used_us", used_us_},
                                       {"allowed_us", allowed_us_},
                                       {"at_deadline", at_deadline_},
                                       {"timeouts", timeouts_}}},
          {"turning_points", json_of(turning_points_)},
          {"mistakes", json_of(mistakes_)}};
}

}  // namespace arbiter::cli
