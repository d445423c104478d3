// How a host sends reports to the referee. These are free functions, since a signal handler calls
// them.
#pragma once

#include <string_view>

#include "sandbox/host/protocol.hpp"

namespace arbiter::host {

// Any thread may call it. Ends the process if the referee has gone.
void report(const Report& message);

// Reports, and then parks if the referee wants that.
void reply(const Report& message);

// Call it in a confined host.
void begin_parking();

// The report for an exception's text.
Report thrown(std::string_view text);

// From now on, an exception that nobody catches and a crash for want of memory are reported.
void report_crashes();

}  // namespace arbiter::host
