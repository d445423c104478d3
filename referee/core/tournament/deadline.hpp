// Deadlines and receipts are in milliseconds since 1970, and are written as RFC 3339 has it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace arbiter::tournament {

// "2027-03-01T23:59:00-05:00". A space may stand for the T, and the seconds may be left out. Throws
// Error::Invalid for anything else, such as a time that does not say its offset.
std::int64_t parse_time(std::string_view text);

// In UTC, with the milliseconds if there are any.
std::string format_time(std::int64_t time_ms);

// Throws Error::Invalid unless it is 0, which is no deadline, or a time that can be written.
void require_deadline(std::int64_t time_ms);

}  // namespace arbiter::tournament
