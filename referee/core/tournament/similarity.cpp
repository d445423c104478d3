#include "tournament/similarity.hpp"

#include <algorithm>
#include <tuple>

namespace arbiter::tournament {
namespace {

// Copies of a search that stops by the clock still differ in a move or so in ten.
constexpr double min_agreement = 0.85;
// "Far more often": the others differ from them at least this many times as often.
constexpr double min_contrast = 3;

using Members = std::vector<std::size_t>;

struct Agreement {
  int same = 0;
  int shared = 0;

  [[nodiscard]] double share() const { return shared == 0 ? 0 : double(same) / shared; }
  // One difference is added, so that a third entry that differs once or twice is not far away.
  [[nodiscard]] double distance() const { return (shared - same + 1.0) / (shared + 1.0); }
  [[nodiscard]] bool is_close() const {
    return shared >= min_shared_positions && share() >= min_agreement;
  }
};

class Agreements {
 public:
  explicit Agreements(std::span<const Choices> entries)
      : size_(entries.size()), table_(size_ * size_) {
    std::map<Line, std::vector<std::pair<std::size_t, const std::string*>>> by_position;
    for (std::size_t entry = 0; entry < size_; ++entry) {
      for (const auto& [line, move] : entries[entry].moves) {
        by_position[line].emplace_back(entry, &move);
      }
    }
    for (const auto& [line, chosen] : by_position) {
      for (const auto& [first, first_move] : chosen) {
        for (const auto& [second, second_move] : chosen) {
          Agreement& agreement = table_[first * size_ + second];
          ++agreement.shared;
          if (*first_move == *second_move) ++agreement.same;
        }
      }
    }
  }

  [[nodiscard]] const Agreement& of(std::size_t first, std::size_t second) const {
    return table_[first * size_ + second];
  }

  // Those of each member with each entry outside the group, closest first. An entry that gave too
  // few moves to be compared says nothing of what is usual.
  [[nodiscard]] std::vector<Agreement> with_others(const Members& group) const {
    std::vector<Agreement> found;
    for (std::size_t other = 0; other < size_; ++other) {
      if (std::ranges::count(group, other) > 0 || of(other, other).shared < min_shared_positions) {
        continue;
      }
      for (const std::size_t member : group) found.push_back(of(member, other));
    }
    std::ranges::sort(found, {}, &Agreement::distance);
    return found;
  }

 private:
  std::size_t size_;
  std::vector<Agreement> table_;
};

// A pair that stands out from its nearest neighbour is a group of its own, even within a crowd.
// All other entries are grouped with whichever are close to them.
std::vector<Members> groups_of(const Agreements& agreements, std::size_t size) {
  std::vector<Members> groups;
  std::vector<bool> taken(size);
  for (std::size_t first = 0; first < size; ++first) {
    for (std::size_t second = first + 1; second < size; ++second) {
      const Agreement& pair = agreements.of(first, second);
      if (!pair.is_close()) continue;
      const auto others = agreements.with_others({first, second});
      if (!others.empty() && others.front().distance() < min_contrast * pair.distance()) continue;
      groups.push_back({first, second});
      taken[first] = taken[second] = true;
    }
  }
  for (std::size_t first = 0; first < size; ++first) {
    if (taken[first]) continue;
    Members group{first};
    taken[first] = true;
    for (std::size_t reached = 0; reached < group.size(); ++reached) {
      for (std::size_t other = 0; other < size; ++other) {
        if (taken[other] || !agreements.of(group[reached], other).is_close()) continue;
        group.push_back(other);
        taken[other] = true;
      }
    }
    groups.push_back(std::move(group));
  }
  return groups;
}

}  // namespace

std::vector<AlikeEntries> find_alike(std::span<const Choices> entries, const CommonPlay& common) {
  const Agreements agreements(entries);
  std::vector<AlikeEntries> found;
  for (const Members& group : groups_of(agreements, entries.size())) {
    AlikeEntries alike{.agreement = 1};
    Members students;
    for (const std::size_t member : group) {
      if (entries[member].baseline) {
        alike.like = "the baseline " + entries[member].name;
        continue;
      }
      for (const std::size_t earlier : students) {
        const Agreement& pair = agreements.of(member, earlier);
        if (pair.share() > alike.agreement) continue;
        alike.agreement = pair.share();
        alike.positions = pair.shared;
      }
      students.push_back(member);
      alike.names.push_back(entries[member].name);
    }
    if (students.size() < 2) continue;
    const auto others = agreements.with_others(group);
    if (!others.empty()) alike.usual = others[others.size() / 2].share();
    // In a game with an obvious best move, everybody is close to everybody.
    if (students.size() == 2 && 1 - alike.usual < min_contrast * (1 - alike.agreement)) continue;
    if (alike.like.empty()) alike.like = common(entries[students.front()]);
    std::ranges::sort(alike.names);
    found.push_back(std::move(alike));
  }
  std::ranges::stable_sort(found, {}, [](const AlikeEntries& alike) {
    return std::tuple(alike.names.size(), -alike.agreement);
  });
  return found;
}

}  // namespace arbiter::tournament
