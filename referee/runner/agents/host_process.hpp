#pragma once

#include <optional>
#include <string>
#include <vector>

#include <arbiter/player.hpp>

#include "agents/host_settings.hpp"
#include "agents/library.hpp"
#include "agents/player_log.hpp"
#include "sandbox/host/protocol.hpp"
#include "sandbox/launcher.hpp"
#include "sandbox/limit_watch.hpp"
#include "sandbox/player_limits.hpp"
#include "sandbox/seccomp_supervisor.hpp"
#include "sandbox/time_meter.hpp"
#include "traces/trace_lines.hpp"

namespace arbiter {

// What a library says of itself.
struct PluginFacts {
  std::vector<std::string> games;
  std::string description;
  bool analyses = false;
};

// The result of one request. Moves, their reports and scores are the plugin's own bytes, unchecked.
struct HostReply {
  std::optional<Fault> fault;
  std::optional<std::string> thrown;  // the text of the exception, if that is the fault
  std::string move;
  std::optional<std::string> best;
  std::string move_report;  // for read_report
  std::string best_report;
  std::vector<MoveScore> scores;
  PluginFacts facts;
  Timing timing;
};

// One arbiter-host, which runs only while it has a request to answer.
class HostProcess {
 public:
  // What it prints goes to `log`. That and the library must outlive it. `rules` is as Child takes
  // it.
  HostProcess(const Library& library, const HostSettings& host_settings, PlayerLog& log,
              int rules = -1);

  // After a fault the host must be destroyed. A host that is killed from outside is no fault of
  // the plugin, so these then throw an Error.
  HostReply load(Waiter& waiter);
  HostReply ask(const host::Request& request, std::optional<Duration> allowance, Waiter& waiter);

  // For the fault of the last request, once it is known to stand: adds where the plugin was, and
  // reads the last of what it printed.
  void explain(Fault& fault);

  [[nodiscard]] int pid() const { return child_.pid(); }

 private:
  // A request under way.
  struct Exchange {
    HostReply reply;
    std::optional<Instant> replied{};  // by the kernel's stamp on the frame
    bool over = false;
  };

  HostProcess(const Library& library, const HostSettings& host_settings, PlayerLog& log, int rules,
              Pipe output);

  [[nodiscard]] bool waits_for_parking() const {
    return supervisor_ && supervisor_->waits_for_parking();
  }
  void await(Exchange& exchange, Waiter& waiter);
  void throw_if_killed_from_outside(const host::Status& status) const;
  void check_limits(Exchange& exchange);
  void take_call(Exchange& exchange);
  void take_reports(Exchange& exchange);
  void take_report(const host::Report& report, HostReply& reply);
  void collect_trace();
  bool listen_for_trace(Instant deadline);

  const Library* library_;
  std::string load_path_;
  HostSettings host_settings_;
  SandboxPolicy policy_;
  PlayerLog* log_;
  Descriptor output_;
  Child child_;
  TimeMeter meter_;
  std::optional<SeccompSupervisor> supervisor_;
  std::optional<LimitWatch> limits_;  // if it has a scratch folder or a sanitizer
  host::FrameWriter writer_;
  traces::TraceBuffer trace_;
  bool is_dying_ = false;  // it has said so, and is writing its trace
  bool is_stuck_ = false;  // its time ran out before it answered
};

}  // namespace arbiter
