// What a process that the launcher has just forked turns into. Each function sends the Birth over
// the first of `descriptors`, or throws before it has.
#pragma once

#include <array>
#include <csignal>
#include <span>

#include "host/call_filter.hpp"
#include "host/protocol.hpp"
#include "support/descriptor.hpp"

namespace arbiter::host {

// A service manager or a batch system sends these to every process of a job. Hosts ignore them,
// so that no plugin is blamed, and end with the referee instead.
inline constexpr std::array requests_to_end{SIGHUP, SIGINT, SIGTERM};

// `filter` is null for a host that is not confined.
[[noreturn]] void become_host(const StartHost& order, std::span<Descriptor> descriptors,
                              CallFilter* filter);

// Sends a second Birth, a failure, if the program cannot be run. Otherwise the channel closes.
[[noreturn]] void become_program(const StartProgram& order, std::span<Descriptor> descriptors);

void send_birth(int channel, const Birth& birth, std::span<const int> descriptors = {});

}  // namespace arbiter::host
