#include "sandbox/tool.hpp"

#include <array>
#include <utility>

#include <fcntl.h>
#include <sys/socket.h>

#include "game/time_control.hpp"
#include "sandbox/limit_watch.hpp"
#include "sandbox/stop_waiter.hpp"
#include "sandbox/tree_supervisor.hpp"

namespace arbiter {
namespace {

// False if there was nothing to read. Closes `output` at its end.
bool read_tool_output(Descriptor& output, std::string& text, std::size_t kept_at_each_end) {
  std::array<char, 65536> block;
  const ssize_t size = ::recv(output.get(), block.data(), block.size(), MSG_DONTWAIT);
  if (size == 0) output = {};
  if (size <= 0) return false;
  text.append(block.data(), static_cast<std::size_t>(size));
  if (text.size() > 3 * kept_at_each_end) {
    text.replace(kept_at_each_end, text.size() - 2 * kept_at_each_end, "\n[...]\n");
  }
  return true;
}

}  // namespace

ToolRun run_tool(const std::vector<std::string>& command, const SandboxPolicy& policy,
                 Duration cpu_limit, std::stop_token stop, ToolStreams streams) {
  using namespace std::chrono_literals;
  const Descriptor nothing(::open("/dev/null", O_RDONLY | O_CLOEXEC));
  if (!nothing) throw system_failure("cannot open /dev/null");
  // Not a pipe, which a source could open as /dev/stdout and then wait on for ever.
  auto [output, their_output] = socket_pair(SOCK_STREAM);
  const Child child(command, policy,
                    std::array{streams.input < 0 ? nothing.get() : streams.input,
                               their_output.get(), their_output.get()});
  their_output = {};
  const Descriptor ending = child.watch_for_end();
  ProcessUsage usage(child.pid());
  TreeSupervisor supervisor(child, policy, usage);
  LimitWatch limits(child, policy);
  StopWaiter waiter(std::move(stop));

  ToolRun run;
  // Only the waits that we ask for are added up, so time for which we were suspended is not.
  Duration waited{};
  Duration cpu{};
  Duration asleep{};
  for (limits.resume();;) {
    std::array watched{pollfd{output.get(), POLLIN, 0}, pollfd{child.listener().get(), POLLIN, 0},
                       pollfd{ending.get(), POLLIN, 0}};
    waiter.wait(watched, limits.due());
    if (watched[0].revents != 0) read_tool_output(output, run.output, streams.kept_at_each_end);
    if (watched[2].revents != 0) break;
    auto excess = (watched[1].revents & POLLIN) != 0 ? supervisor.take_call().excess : std::nullopt;
    if (!excess && now() >= limits.due()) {
      excess = limits.check(usage);
      const Duration before = std::exchange(cpu, usage.cpu());
      if (cpu == before && usage.state() == ProcessUsage::State::Asleep)
        asleep += LimitWatch::interval;
      if (cpu + asleep > cpu_limit) excess = "took over its limit of " + format_duration(cpu_limit);
      waited += LimitWatch::interval;
    }
    if (excess) throw Error(Error::OverLimit, *excess);
    if (waited > 10 * cpu_limit + 10s) {
      throw Error(Error::Failed, command.front() + " is stuck, or gets almost no CPU time");
    }
  }
  run.status = child.status();
  ::kill(-child.pid(), SIGKILL);
  while (read_tool_output(output, run.output, streams.kept_at_each_end)) continue;
  if (supervisor.was_killed_from_outside(run.status)) {
    throw Error(Error::Failed, command.front() + " " + describe(run.status) + " from outside");
  }
  if (!run.succeeded()) limits.throw_if_disk_is_full();
  return run;
}

}  // namespace arbiter
