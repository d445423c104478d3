#include "agents/engine_process.hpp"

#include <algorithm>
#include <array>
#include <csignal>

#include <sys/socket.h>
#include <sys/wait.h>

#include <arbiter/text.hpp>

#include "game/game.hpp"
#include "log/log.hpp"

namespace arbiter {

namespace {

// An engine that a batch system or the out-of-memory killer ended is not at fault. A shell script
// that ran it, or Java, reports such an end as 128 plus the signal's number.
Fault fault_of_ending(const host::Status& status) {
  const bool reports_a_kill =
      status.code == CLD_EXITED && (status.value == 128 + SIGKILL || status.value == 128 + SIGTERM);
  if (reports_a_kill || was_killed_from_outside(status)) {
    throw Error(Error::Failed, "an engine " + describe(status));
  }
  return {v1::ENDING_CRASH, describe(status)};
}

}  // namespace

// Its input is a socket, since writing to a pipe that has closed would raise SIGPIPE.
EngineProcess::EngineProcess(const EngineCommand& command, PlayerLog& log)
    : EngineProcess(command, log, socket_pair(SOCK_STREAM), Pipe(), Pipe()) {}

EngineProcess::EngineProcess(const EngineCommand& command, PlayerLog& log,
                             std::pair<Descriptor, Descriptor> input, Pipe output, Pipe errors)
    : name_(command.name()),
      log_(&log),
      input_(std::move(input.first)),
      output_(std::move(output.reader)),
      errors_(std::move(errors.reader)),
      child_(command.words, {.working_folder = command.folder},
             std::array{input.second.get(), output.writer.get(), errors.writer.get()}),
      meter_(child_.pid()) {}

void EngineProcess::send(std::string_view lines) {
  for (const std::string_view line : split(lines, "\n")) {
    log_debug("to {} ({}): {}", name_, child_.pid(), line);
  }
  // An engine that has ended, or does not read, shows it by not answering.
  ::send(input_.get(), lines.data(), lines.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
}

Answer EngineProcess::converse(std::string_view lines, std::optional<Duration> allowance,
                               Waiter& waiter, const Listener& listener,
                               const std::optional<Interruption>& interruption) {
  bool complete = false;
  const Listener logged = [&](std::string_view line) {
    if (!line.empty()) log_debug("from {} ({}): {}", name_, child_.pid(), line);
    complete = listener(line);
    return complete;
  };
  if (!interruption || !allowance) return run_timed(lines, allowance, waiter, logged);

  const auto timed_out = [](const Answer& part) {
    return part.fault && part.fault->ending == v1::ENDING_TIMEOUT;
  };
  Answer first = run_timed(lines, interruption->after, waiter, logged);
  if (!timed_out(first)) return first;
  const Timing& before = first.timing;
  Answer answer;
  if (!complete && before.charged < *allowance) {
    answer = run_timed(interruption->lines, *allowance - before.charged, waiter, logged);
  }
  const Timing after = answer.timing;
  answer.timing = {before.charged + after.charged, before.wall + after.wall, before.cpu + after.cpu,
                   before.delay + after.delay};
  const bool is_late = answer.timing.charged > *allowance || (!complete && !answer.fault);
  if (is_late) answer.fault = out_of_time(answer.timing.charged, *allowance);
  return answer;
}

Answer EngineProcess::run_timed(std::string_view lines, std::optional<Duration> allowance,
                                Waiter& waiter, const Listener& listener) {
  meter_.start(allowance);
  send(lines);
  ::kill(-child_.pid(), SIGCONT);
  meter_.handed_over();
  Answer answer;
  const bool in_time = listen(waiter, listener, answer.fault);
  ::kill(-child_.pid(), SIGSTOP);
  answer.timing = meter_.stop(in_time ? meter_.arrival() : now(), false);
  if (!answer.fault && (!in_time || meter_.overran(answer.timing))) {
    answer.fault = {v1::ENDING_TIMEOUT, meter_.describe_overrun(answer.timing)};
  }
  if (answer.fault) log_->read_from(errors_);
  return answer;
}

bool EngineProcess::listen(Waiter& waiter, const Listener& listener, std::optional<Fault>& fault) {
  while (!fault && !unread_.pass_lines(listener)) {
    std::array watched{pollfd{output_.get(), POLLIN, 0}, pollfd{errors_.get(), POLLIN, 0}};
    if (!meter_.wait(waiter, watched)) return false;
    if (watched[1].revents != 0 && log_->read_from(errors_)) meter_.excuse_last_wait();
    if (watched[0].revents != 0) fault = read_output();
  }
  return true;
}

std::optional<Fault> EngineProcess::read_output() {
  std::array<char, 65536> block;
  const ssize_t size = ::read(output_.get(), block.data(), block.size());
  if (size == 0) return fault_of_ending(child_.status());
  if (unread_.is_overlong()) return Fault{v1::ENDING_CRASH, "printed a line of over 1 MB"};
  if (size > 0) unread_.add({block.data(), static_cast<std::size_t>(size)});
  return std::nullopt;
}

}  // namespace arbiter
