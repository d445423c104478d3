// Finding entries that play alike, from the moves that they chose in the same positions. It reads
// no source, so renaming variables hides nothing. What it finds is a hint, and never a verdict.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace arbiter::tournament {

using Line = std::vector<std::string>;  // the moves that lead to a position

struct Choices {
  std::string name;
  bool baseline = false;
  std::map<Line, std::string> moves{};  // only of positions with more than one legal move
};

// Entries that are compared on fewer positions than this are never called alike.
inline constexpr int min_shared_positions = 20;

struct AlikeEntries {
  std::vector<std::string> names;  // two or more, and no baseline
  double agreement = 0;            // the least share of equal moves between two of them
  int positions = 0;               // that those two were compared on
  double usual = 0;                // their median agreement with the other entries
  std::string like{};              // a baseline or a textbook search that plays that way too
};

// Names a way of playing that anyone might write and that gives these moves, or returns nothing.
using CommonPlay = std::function<std::string(const Choices&)>;

// The smallest groups first, and among those the closest. No entry is in two groups.
std::vector<AlikeEntries> find_alike(std::span<const Choices> entries, const CommonPlay& common);

}  // namespace arbiter::tournament
