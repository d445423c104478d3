// What a process that the launcher has just forked turns into. Each function sends the LaunchReply
// over the first of `descriptors`, or throws before it has. `filter` is null for a process that is
// not confined.
#pragma once

#include <span>

#include "files/descriptor.hpp"
#include "sandbox/host/call_filter.hpp"
#include "sandbox/host/protocol.hpp"

namespace arbiter::host {

[[noreturn]] void become_host(const StartHost& request, std::span<Descriptor> descriptors,
                              CallFilter* filter);

// Sends a second LaunchReply, a failure, if the program cannot be run. Otherwise the channel
// closes.
[[noreturn]] void become_program(const StartProgram& request, std::span<Descriptor> descriptors,
                                 CallFilter* filter);

void send_launch_reply(int channel, const LaunchReply& reply,
                       std::span<const int> descriptors = {});

}  // namespace arbiter::host
