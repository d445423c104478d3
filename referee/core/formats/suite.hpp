// Suites of test positions. A suite is an .obf file, or a file of unfinished games: the position at
// which each stops is the test, and its tag Scores lists the moves as an .obf file does.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include <arbiter/v1/record.pb.h>

#include "games/registry.hpp"
#include "notation/problems.hpp"

namespace arbiter::formats {

inline constexpr std::size_t max_suite_positions = 100'000;

struct TestPosition {
  std::string source;  // such as "line 3" or "game 12, move 23"
  const Rules* rules = nullptr;
  OptionMap options;                         // the game's
  std::vector<std::string> moves;            // that lead to the position
  std::vector<notation::ScoredMove> scores;  // best first; there may be none
};

// The position after the game's first `count` moves, with no source and no scores.
TestPosition position_after(const RulesRegistry& registry, const v1::GameRecord& game, int count);

struct Suite {
  std::vector<TestPosition> positions;
  int left_out = 0;  // where the game is over or the mover must pass
};

// Throws Error::BadData, naming the file and the place, or Error::OverLimit.
Suite read_suite(const RulesRegistry& registry, const std::filesystem::path& path);

// Throws Error::Invalid unless the file's name ends in .obf or .jsonl, or if it is .obf and the
// game is not standard Othello.
void require_suite_format(const RulesRegistry& registry, const std::filesystem::path& path,
                          const v1::GameRecord* game = nullptr);

void write_suite(const RulesRegistry& registry, const std::filesystem::path& path,
                 std::span<const TestPosition> positions);

}  // namespace arbiter::formats
