#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <arbiter/duration.hpp>
#include <arbiter/v1/record.pb.h>

namespace arbiter {

inline constexpr Duration longest_time = std::chrono::hours(24 * 7);

// "100ms", "0.5s", "2m", "1h", "1:30", or seconds alone. Throws Error::Invalid.
Duration parse_duration(std::string_view text);

// "10+0.1" or "60": a bank and an increment, each a duration. "0+5" is "5+5". Throws
// Error::Invalid.
v1::TimeControl parse_clock(std::string_view text);

// Exactly, in a form that parse_duration reads: "100ms", "1.5s".
std::string format_duration(Duration duration);

// For a sentence: to 0.1 ms below a second, and to 10 ms from there.
std::string format_rounded_up(Duration duration);
std::string format_rounded_down(Duration duration);

// "10s+100ms", "100ms a move", both, or "no clock".
std::string describe(const v1::TimeControl& clock);

// 10+0.1 in place of a clock that has no limit, since a program must have one.
v1::TimeControl program_clock(const v1::TimeControl& asked);

// Throws Error::Invalid for a time that is negative or over longest_time.
void validate(const v1::TimeControl& clock);

}  // namespace arbiter
