#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <arbiter/detail/abi.hpp>
#include <arbiter/duration.hpp>
#include <arbiter/plugin.h>
#include <arbiter/random.hpp>

namespace arbiter {

// All that a player is told beside its view. Valid until the player has answered.
class Turn {
 public:
  Turn(const ArbiterTurn& turn, const ArbiterHost& host)
      : turn_(&turn), host_(&host), random_(turn.seed, turn.history_count) {}

  [[nodiscard]] std::vector<std::string_view> history() const {
    return detail::texts(turn_->history, turn_->history_count);
  }
  [[nodiscard]] std::vector<std::string_view> legal_moves() const {
    return detail::texts(turn_->legal_moves, turn_->legal_move_count);
  }

  // How much of the clock this turn has used. As on the referee's clock, time spent waiting for a
  // core does not count, so a search that heeds this thinks as long on a busy machine.
  [[nodiscard]] Duration time_used() const {
    const bool offered = host_->size > offsetof(ArbiterHost, time_used_us);
    return Duration(offered ? host_->time_used_us(host_->context) : 0);
  }

  // What is in the bank now, and the limit for this whole move. Each is empty where the clock has
  // no such limit, and a plugin always has at least one of the two.
  [[nodiscard]] std::optional<Duration> time_left() const {
    const std::optional<Duration> bank = limit(turn_->time_left_us);
    if (!bank) return std::nullopt;
    return std::max(*bank - time_used(), Duration{});
  }
  [[nodiscard]] std::optional<Duration> move_limit() const { return limit(turn_->move_limit_us); }
  [[nodiscard]] Duration increment() const { return Duration(turn_->increment_us); }

  // The same for every turn of a game.
  [[nodiscard]] std::uint64_t seed() const { return turn_->seed; }
  // Seeded for this turn alone, so that replaying the turn gives the same numbers.
  Random& random() { return random_; }

  // True once this turn's fair share of the clock is used up.
  [[nodiscard]] bool should_stop() const { return host_->should_stop(host_->context) != 0; }

  // The move to play if the limit for this move passes before the answer.
  template <typename Move>
  void best_so_far(const Move& move) const {
    host_->best_so_far(host_->context, detail::borrow(detail::move_text(move)));
  }

  void log(std::string_view line) const { host_->log(host_->context, detail::borrow(line)); }

  // The figures that every search has: turn.report({.depth = 6, .nodes = count, .score = 2.5}).
  struct Report {
    std::optional<int> depth{};
    std::optional<std::uint64_t> nodes{};
    std::optional<double> score{};  // for the mover; best given as the final lead that it expects
  };

  // Reports are stored with this turn's move, and the last value of each figure counts. A move that
  // is played at the deadline has what was reported before its `best_so_far`.
  void report(const Report& search) const {
    if (search.depth) report("depth", *search.depth);
    if (search.nodes) report("nodes", static_cast<double>(*search.nodes));
    if (search.score) report("score", *search.score);
  }

  // A figure of the player's own.
  void report(std::string_view name, double value) const {
    if (takes_reports()) host_->report(host_->context, detail::borrow(name), value);
  }

  // The moves that the player expects, starting with its own.
  template <typename Moves = std::vector<std::string>>
  void report_line(const Moves& moves) const {
    if (!takes_reports()) return;
    std::vector<std::string> texts;
    texts.reserve(std::size(moves));
    for (const auto& move : moves) texts.push_back(detail::move_text(move));
    std::vector<ArbiterText> borrowed(texts.size());
    std::ranges::transform(texts, borrowed.begin(), detail::borrow);
    host_->report_line(host_->context, borrowed.data(), borrowed.size());
  }

 private:
  [[nodiscard]] bool takes_reports() const {
    return host_->size > offsetof(ArbiterHost, report_line);
  }

  static std::optional<Duration> limit(std::int64_t microseconds) {
    if (microseconds == ARBITER_UNLIMITED) return std::nullopt;
    return Duration(microseconds);
  }

  const ArbiterTurn* turn_;
  const ArbiterHost* host_;
  Random random_;
};

}  // namespace arbiter
