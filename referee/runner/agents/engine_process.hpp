#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "agents/engine_replies.hpp"
#include "agents/player_log.hpp"
#include "sandbox/launcher.hpp"
#include "sandbox/time_meter.hpp"

namespace arbiter {

// Somebody else's program, which speaks in lines. It is not confined, but it is timed as a plugin
// is, and runs only while it has something to answer.
class EngineProcess {
 public:
  using Listener = EngineOutput::Listener;

  // Its standard error goes to `log`, which must outlive it.
  EngineProcess(const std::vector<std::string>& command, PlayerLog& log);

  // The answer has the timing or the fault, and no move. After a fault the process is fit only to
  // be destroyed.
  Answer converse(std::string_view lines, std::optional<Duration> allowance, Waiter& waiter,
                  const Listener& listener);

 private:
  EngineProcess(const std::vector<std::string>& command, PlayerLog& log,
                std::pair<Descriptor, Descriptor> input, Pipe output, Pipe errors);

  // False if time ran out.
  bool listen(Waiter& waiter, const Listener& listener, std::optional<Fault>& fault);
  std::optional<Fault> read_output();

  PlayerLog* log_;
  Descriptor input_;
  Descriptor output_;
  Descriptor errors_;
  Child child_;
  TimeMeter meter_;
  EngineOutput unread_;
};

}  // namespace arbiter
