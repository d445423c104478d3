#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "agents/engine_replies.hpp"
#include "agents/player_log.hpp"
#include "sandbox/launcher.hpp"
#include "sandbox/limit_watch.hpp"
#include "sandbox/time_meter.hpp"
#include "sandbox/tree_supervisor.hpp"
#include "traces/symbolizer.hpp"

namespace arbiter {

// Somebody else's program, which speaks in lines. With all the processes that it starts, it is
// timed as a plugin is, and runs only while it has something to answer. It ends when the first of
// them does.
class LineProcess {
 public:
  using Listener = EngineOutput::Listener;

  struct Launch {
    std::string name;  // for the referee's log
    std::vector<std::string> words;
    SandboxPolicy policy;
    // The operator's own engine is believed when its exit status says that it was killed.
    bool is_engine = false;
    int rules = -1;  // as Child takes it
    std::shared_ptr<traces::Symbolizer> symbolizer = std::make_shared<traces::Symbolizer>();
  };

  // What makes an engine end its search, and the time on its clock after which it is sent.
  struct Interruption {
    Duration after;
    std::string lines;
  };

  // Its standard error goes to `log`, which must outlive it.
  LineProcess(const Launch& launch, PlayerLog& log);

  // Sends the lines and listens until the reply has ended. The answer has the timing or the fault,
  // and no move. After any fault but a timeout, the process is fit only to be destroyed. A program
  // that is killed from outside is not at fault, so this then throws an Error.
  Answer converse(std::string_view lines, std::optional<Duration> allowance, Waiter& waiter,
                  const Listener& listener, const std::optional<Interruption>& interruption = {});

  // For the fault of the last conversation, once it is known to stand: adds where the program was,
  // and reads the last of what it printed.
  void explain(Fault& fault);

  // A program that gives up while our disk is full is not at fault.
  void throw_if_disk_is_full() const { limits_.throw_if_disk_is_full(); }

  // The total of all its threads, since it began.
  Duration waited_for_a_core() { return meter_.usage().waited_for_a_core(); }

  // For a listener that has more to say.
  void send(std::string_view lines);

 private:
  LineProcess(const Launch& launch, PlayerLog& log, std::pair<Descriptor, Descriptor> input,
              Pipe output, Pipe errors, Pipe trace, Pipe trace_request);

  Answer run_timed(std::string_view lines, std::optional<Duration> allowance, Waiter& waiter,
                   const Listener& listener);

  // False if time ran out.
  bool listen(Waiter& waiter, const Listener& listener, std::optional<Fault>& fault);
  void send_more();
  std::optional<Fault> read_output();
  std::optional<Fault> take_call();
  std::optional<Fault> check_limits();
  [[nodiscard]] bool first_process_has_ended() const;
  Fault fault_of_ending();
  void ask_for_trace();
  bool listen_for_trace(Instant deadline);
  bool read_trace();

  std::string name_;
  bool is_engine_;
  SandboxPolicy policy_;
  std::shared_ptr<traces::Symbolizer> symbolizer_;
  PlayerLog* log_;
  Descriptor input_;
  Descriptor output_;
  Descriptor errors_;
  Descriptor trace_pipe_;
  Descriptor trace_request_;
  Child child_;
  TimeMeter meter_;
  TreeSupervisor supervisor_;
  LimitWatch limits_;
  std::string unsent_;
  EngineOutput unread_;
  traces::TraceBuffer trace_;  // of the last conversation
  bool is_stuck_ = false;      // its time ran out before it answered
};

}  // namespace arbiter
