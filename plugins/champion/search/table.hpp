#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "champion/board.hpp"
#include "champion/pages.hpp"
#include "champion/search/reach.hpp"

namespace arbiter::champion {

// The transposition table, which threads share without locks: an entry's check word is mixed with
// its record, so that an entry torn by two writers matches no position.
class Table {
 public:
  struct Record {
    std::int16_t lower;
    std::int16_t upper;
    std::uint8_t depth;
    std::uint8_t caution;
    std::uint8_t square;
    std::uint8_t age;

    [[nodiscard]] Reach reach() const { return {depth, caution}; }

    // The score, if this record answers whether it is above `alpha`.
    [[nodiscard]] std::optional<Score> settle(Score alpha, Reach wanted) const {
      if (!reach().covers(wanted)) return std::nullopt;
      if (lower > alpha) return lower;
      if (upper <= alpha) return upper;
      return std::nullopt;
    }
  };

  explicit Table(std::size_t megabytes);

  // Makes what is stored so far the first to be replaced.
  void grow_older() { ++age_; }
  void clear();

  void prefetch(Board board) const { __builtin_prefetch(&locate(board).bucket); }

  [[nodiscard]] std::optional<Record> find(Board board) const {
    const auto [bucket, check] = locate(board);
    for (const Entry& entry : bucket.entries) {
      const std::uint64_t record = entry.record.load(std::memory_order_relaxed);
      if ((entry.check.load(std::memory_order_relaxed) ^ record) == check) {
        return std::bit_cast<Record>(record);
      }
    }
    return std::nullopt;
  }

  void store(Board board, Reach reach, Window window, Choice best);

 private:
  struct Entry {
    std::atomic<std::uint64_t> check;
    std::atomic<std::uint64_t> record;
  };

  struct alignas(64) Bucket {
    std::array<Entry, 4> entries;
  };

  struct Place {
    Bucket& bucket;
    std::uint64_t check;
  };

  __extension__ using Wide = unsigned __int128;

  static std::uint64_t mix(std::uint64_t value, std::uint64_t factor) {
    const Wide product = Wide{value} * factor;
    return static_cast<std::uint64_t>(product >> 64) ^ static_cast<std::uint64_t>(product);
  }

  // The bucket and the check come from different hashes, so that all 64 bits of the check count.
  [[nodiscard]] Place locate(Board board) const {
    const std::uint64_t own = mix(board.own ^ 0x243f6a8885a308d3, 0x9e3779b97f4a7c15);
    const std::uint64_t rival = mix(board.rival ^ 0x13198a2e03707344, 0xd1342543de82ef95);
    const auto index = static_cast<std::size_t>((Wide{own + rival} * buckets_.size()) >> 64);
    return {buckets_[index], own ^ std::rotl(rival, 29)};
  }

  Pages pages_;
  std::span<Bucket> buckets_;
  std::uint8_t age_ = 0;
};

}  // namespace arbiter::champion
