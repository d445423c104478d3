// How a player that has faulted says where it was. docs/protocol.md describes the lines, and
// traces/trace_lines.cpp reads them. A plugin's host sends them in Trace reports, and a program
// writes them to a pipe. Either may say anything, and misleads only its own author.
#pragma once

#include <csignal>
#include <string_view>

namespace arbiter {

// The thread that gets it writes its stack, and then sleeps for good. Nothing else uses it.
inline constexpr int trace_signal = SIGSTKFLT;

// The last line of a trace.
inline constexpr std::string_view trace_end = "end";
// A program that has written this line is asked through its second pipe, and not by signal.
inline constexpr std::string_view trace_listening = "listening";

// A call of the rules that went wrong: this line, and then one for each move from the game's start.
inline constexpr std::string_view trace_search = "search";
inline constexpr std::string_view trace_move = "move ";
// Where host/watched_rules.cpp finds those rules, which is host::rules_descriptor.
inline constexpr const char* rules_path = "/proc/self/fd/5";

// The variables hold the paths of these descriptors of a program's first process, so that any
// process of its tree can open them.
inline constexpr int trace_descriptor = 30;
inline constexpr int trace_request_descriptor = 31;
inline constexpr const char* trace_variable = "ARBITER_TRACE";
inline constexpr const char* trace_request_variable = "ARBITER_TRACE_REQUEST";

// In the reason for a forfeit, this comes before a sanitizer's own name for the bug that it found.
inline constexpr const char* sanitizer_mark = "sanitizer: ";

}  // namespace arbiter
