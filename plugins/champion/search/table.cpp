#include "champion/search/table.hpp"

#include <algorithm>
#include <limits>

namespace arbiter::champion {
namespace {

using Record = Table::Record;

int worth(Record record, std::uint8_t age) {
  return record.depth * 4 + record.caution - 16 * static_cast<std::uint8_t>(age - record.age);
}

// Merges two search results for the same position.
Record merge(Record known, Record found) {
  const bool failed_low = found.lower == -max_score;
  if (failed_low || found.square == no_square) found.square = known.square;
  if (known.reach() == found.reach()) {
    if (known.lower <= found.upper && found.lower <= known.upper) {
      found.lower = std::max(found.lower, known.lower);
      found.upper = std::min(found.upper, known.upper);
    }
    return found;
  }
  known.age = found.age;
  return worth(known, found.age) > worth(found, found.age) ? known : found;
}

}  // namespace

Table::Table(std::size_t megabytes) : pages_(megabytes << 20), buckets_(pages_.as<Bucket>()) {}

void Table::clear() {
  age_ = 0;
  for (Bucket& bucket : buckets_) {
    for (Entry& entry : bucket.entries) {
      entry.check.store(0, std::memory_order_relaxed);
      entry.record.store(0, std::memory_order_relaxed);
    }
  }
}

void Table::store(Board board, Reach reach, Window window, Choice best) {
  Record record{
      .lower = static_cast<std::int16_t>(best.score > window.alpha ? best.score : -max_score),
      .upper = static_cast<std::int16_t>(best.score < window.beta ? best.score : max_score),
      .depth = static_cast<std::uint8_t>(reach.depth),
      .caution = static_cast<std::uint8_t>(reach.caution),
      .square = static_cast<std::uint8_t>(best.square),
      .age = age_};
  const auto [bucket, check] = locate(board);
  Entry* victim = bucket.entries.data();
  int least_worth = std::numeric_limits<int>::max();
  for (Entry& entry : bucket.entries) {
    const std::uint64_t bits = entry.record.load(std::memory_order_relaxed);
    const auto known = std::bit_cast<Record>(bits);
    if ((entry.check.load(std::memory_order_relaxed) ^ bits) == check) {
      victim = &entry;
      record = merge(known, record);
      break;
    }
    const int known_worth = worth(known, age_);
    victim = known_worth < least_worth ? &entry : victim;
    least_worth = std::min(least_worth, known_worth);
  }
  const auto bits = std::bit_cast<std::uint64_t>(record);
  victim->record.store(bits, std::memory_order_relaxed);
  victim->check.store(check ^ bits, std::memory_order_relaxed);
}

}  // namespace arbiter::champion
