#include "coins.hpp"

#include <algorithm>
#include <optional>

#include <arbiter/random.hpp>

namespace boxer {
namespace {

const auto string_keys = [] {
  std::array<std::uint64_t, arbiter::dots_and_boxes::largest.line_count()> keys{};
  std::ranges::generate(keys, arbiter::Random(1));
  return keys;
}();

}  // namespace

Coins::Coins(const Position& position)
    : coin_count_(position.size.box_count()),
      string_count_(position.size.line_count()),
      coins_left_(coin_count_) {
  degree_[ground] = max_strings;  // more than can be cut, so the ground is never taken
  for (int string = 0; string < string_count_; ++string) {
    const auto boxes = position.size.line_at(string).boxes();
    for (const int side : {0, 1}) {
      const int coin =
          position.size.has_box(boxes[side]) ? position.size.index_of(boxes[side]) : ground;
      ends_[string][side] = coin;
      if (coin != ground) strings_[coin][degree_[coin]++] = string;
    }
  }
  for (int string = 0; string < string_count_; ++string) {
    if (position.drawn[string]) cut(string);
  }
}

int Coins::cut(int string) {
  is_cut_[string] = true;
  hash_ ^= string_keys[string];
  int taken = 0;
  for (const int coin : ends_[string]) taken += --degree_[coin] == 0 ? 1 : 0;
  coins_left_ -= taken;
  return taken;
}

void Coins::mend(int string) {
  is_cut_[string] = false;
  hash_ ^= string_keys[string];
  for (const int coin : ends_[string]) coins_left_ += degree_[coin]++ == 0 ? 1 : 0;
}

std::vector<Coins::Move> Coins::moves() const {
  std::vector<Move> found = takes();
  if (!found.empty()) return found;
  found.reserve(string_count_);
  Seen seen = is_cut_;
  for (int string = 0; string < string_count_; ++string) {
    if (seen[string]) continue;
    if (degree_[ends_[string][0]] == 2 || degree_[ends_[string][1]] == 2) {
      found.push_back(sacrifice(string, seen));
    } else if (!has_earlier_twin(string)) {
      found.push_back({string, Kind::Safe});
    }
  }
  std::ranges::sort(found, {},
                    [](const Move& move) { return move.offered * max_strings + move.string; });
  return found;
}

int Coins::across(int string, int coin) const { return ends_[string][0] + ends_[string][1] - coin; }

int Coins::next_string(int coin, int other_than) const {
  return *std::ranges::find_if(
      strings_[coin], [&](int string) { return !is_cut_[string] && string != other_than; });
}

// A corner coin has two strings to the ground, and it makes no difference which is cut.
bool Coins::has_earlier_twin(int string) const {
  if (std::ranges::max(ends_[string]) != ground) return false;
  const int coin = across(string, ground);
  return std::ranges::any_of(strings_[coin], [&](int twin) {
    return twin < string && !is_cut_[twin] && across(twin, coin) == ground;
  });
}

// Taking is always right, except for the very last two coins of a chain or four of a loop. Of
// several such ends, a chain's is kept for last, since it is the cheaper to decline.
std::vector<Coins::Move> Coins::takes() const {
  struct End {
    int take;
    int decline;
    bool is_loop;
  };
  std::optional<End> kept;
  for (int coin = 0; coin < coin_count_; ++coin) {
    if (degree_[coin] != 1) continue;
    const int first = next_string(coin);
    const int second_coin = across(first, coin);
    if (degree_[second_coin] != 2) return {{first, Kind::Take}};
    const int second = next_string(second_coin, first);
    const int third_coin = across(second, second_coin);
    const bool is_loop = degree_[third_coin] == 2 &&
                         degree_[across(next_string(third_coin, second), third_coin)] == 1;
    if (degree_[third_coin] <= 2 && !is_loop) return {{first, Kind::Take}};
    if (kept && kept->decline != second) return {{kept->is_loop ? kept->take : first, Kind::Take}};
    kept = End{first, second, is_loop};
  }
  if (!kept) return {};
  return {{kept->take, Kind::Take}, {kept->decline, Kind::Decline}};
}

// Marks the whole chain of `string` as seen. A chain of two is cut in the middle, which leaves the
// opponent no way to decline. A longer one lets them take all but two, and a loop all but four.
Coins::Move Coins::sacrifice(int string, Seen& seen) const {
  Move move{string, Kind::Sacrifice};
  seen[string] = true;
  for (int coin : ends_[string]) {
    for (int along = string; degree_[coin] == 2; coin = across(along, coin)) {
      ++move.offered;
      along = next_string(coin, along);
      if (along == string) return {string, Kind::Sacrifice, move.offered, 4 - move.offered};
      seen[along] = true;
      if (degree_[across(along, coin)] == 2) move.string = along;
    }
  }
  if (move.offered >= 3) move.ceiling = 2 - move.offered;
  return move;
}

}  // namespace boxer
