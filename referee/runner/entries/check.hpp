// Trying a player on the turns that most often go wrong.
#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "play/dry_run.hpp"

namespace arbiter {

struct Finding {
  std::string task;     // "the last move of a game"
  std::string problem;  // "mine threw an exception: ..."; empty if all went well
  v1::FaultReport report;
};

struct CheckSettings {
  bool short_clocks = true;  // it is also tried with little time, whatever its own clock
  std::stop_token stop{};    // ends the check with Error::Cancelled
};

// One finding for each task that the game has. That the player loads, plays the game and takes its
// options is for PlayerResolver::resolve to find. Any thread may call it.
std::vector<Finding> check_player(const DryRunSetup& setup, const CheckSettings& settings = {});

// A line that says how the task went. With `in_full`, a failure is followed by its report.
std::string describe(const Finding& finding, bool in_full);

// The heading, and under it the lines of the text. Nothing for an empty text.
std::string indented(std::string_view heading, std::string_view text);

// The same turns and games, for a build with sanitizers, up to the first bug. That build is slower
// and larger than the one that plays, so its running out of time, memory or stack is no finding.
struct HiddenBugs {
  std::optional<Finding> bug;
  std::string obstacle;  // without a bug: why the search ended early, if it did
};
HiddenBugs find_hidden_bugs(const DryRunSetup& setup);

}  // namespace arbiter
