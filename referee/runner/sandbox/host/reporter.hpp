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

// For the thread that has begun a trace. The report is no larger than a piece of one.
void report_without_allocating(const Report& message);

// Writes a trace of where the exception that is being handled was thrown, or else of the caller.
void trace_failure();

// From now on, a crash and an exception that nobody catches are reported, each with a trace.
void report_crashes();

}  // namespace arbiter::host
