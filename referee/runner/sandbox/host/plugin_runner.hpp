#pragma once

namespace arbiter::host {

// Answers the referee's requests, by calling a plugin, until the referee has gone.
[[noreturn]] void run_plugin() noexcept;

}  // namespace arbiter::host
