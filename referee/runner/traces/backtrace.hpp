// The text of a backtrace, as a fault report has it.
#pragma once

#include <string>
#include <vector>

#include "traces/trace_lines.hpp"

namespace arbiter::traces {

inline constexpr std::size_t max_backtrace_bytes = 8000;

// A line for each call, as in "search (src/mine.cpp:20)", with a deep recursion folded. A file
// within one of `own_folders` is named relative to it, and no other path is shown. The text is
// printable, and is empty if no stack has a call of the author's.
std::string backtrace_text(std::vector<Stack> stacks, const std::vector<std::string>& own_folders);

// An error's message, with the backtrace indented below it.
std::string with_backtrace(std::string message, const std::string& backtrace);

}  // namespace arbiter::traces
