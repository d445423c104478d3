#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "agents/engine_command.hpp"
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

  // What makes an engine end its search, and the time on its clock after which it is sent.
  struct Interruption {
    Duration after;
    std::string lines;
  };

  // Its standard error goes to `log`, which must outlive it.
  EngineProcess(const EngineCommand& command, PlayerLog& log);

  // Sends the lines and listens until the reply has ended. The answer has the timing or the fault,
  // and no move. After a fault the process is fit only to be destroyed.
  Answer converse(std::string_view lines, std::optional<Duration> allowance, Waiter& waiter,
                  const Listener& listener, const std::optional<Interruption>& interruption = {});

  // For a listener that has more to say.
  void send(std::string_view lines);

 private:
  EngineProcess(const EngineCommand& command, PlayerLog& log,
                std::pair<Descriptor, Descriptor> input, Pipe output, Pipe errors);

  Answer run_timed(std::string_view lines, std::optional<Duration> allowance, Waiter& waiter,
                   const Listener& listener);

  // False if time ran out.
  bool listen(Waiter& waiter, const Listener& listener, std::optional<Fault>& fault);
  std::optional<Fault> read_output();

  std::string name_;
  PlayerLog* log_;
  Descriptor input_;
  Descriptor output_;
  Descriptor errors_;
  Child child_;
  TimeMeter meter_;
  EngineOutput unread_;
};

}  // namespace arbiter
