#include "champion/pace.hpp"

#include <algorithm>

namespace arbiter::champion {
namespace {

using std::chrono_literals::operator""ms;

// An iteration takes about as long as all before it, so one begun later would seldom finish.
constexpr double last_start = 0.55;

// With this many empty squares or fewer, solving the game takes almost no time.
constexpr int solved_empties = 18;

Seconds less_reserve(Seconds limit) {
  return limit - std::min<Seconds>(limit * 0.4, 5ms + limit * 0.05);
}

void shorten(std::optional<Seconds>& limit, Seconds most) {
  limit = std::min(limit.value_or(most), most);
}

}  // namespace

Limits pace(const TimeLeft& time, int empties) {
  Limits limits;
  if (time.for_this_move) {
    limits.hard_time = less_reserve(*time.for_this_move);
    limits.soft_time = *limits.hard_time * last_start;
  }
  if (time.bank) {
    const int moves_to_go = std::max(empties - solved_empties, 0) / 2 + 4;
    const Seconds most = less_reserve(*time.bank) * 0.4;
    const Seconds share = std::min(*time.bank / moves_to_go + time.increment * 0.8, most);
    shorten(limits.hard_time, std::min(share * 2.5, most));
    shorten(limits.soft_time, share * last_start);
  }
  return limits;
}

}  // namespace arbiter::champion
