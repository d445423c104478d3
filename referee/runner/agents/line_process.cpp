#include "agents/line_process.hpp"

#include <algorithm>
#include <array>
#include <csignal>

#include <sys/socket.h>

#include <arbiter/text.hpp>

#include "errors/catch_error.hpp"
#include "game/game.hpp"
#include "log/log.hpp"
#include "traces/trace_wait.hpp"

namespace arbiter {
namespace {

// Watches for room to write, if there is anything to write.
pollfd room_for(std::string_view unsent, const Descriptor& input) {
  return {unsent.empty() ? -1 : input.get(), POLLOUT, 0};
}

}  // namespace

// Its input is a socket, since writing to a pipe that has closed would raise SIGPIPE.
LineProcess::LineProcess(const Launch& launch, PlayerLog& log)
    : LineProcess(launch, log, socket_pair(SOCK_STREAM), Pipe(), Pipe(), Pipe(), Pipe()) {}

LineProcess::LineProcess(const Launch& launch, PlayerLog& log,
                         std::pair<Descriptor, Descriptor> input, Pipe output, Pipe errors,
                         Pipe trace, Pipe trace_request)
    : name_(launch.name),
      is_engine_(launch.is_engine),
      policy_(launch.policy),
      symbolizer_(launch.symbolizer),
      log_(&log),
      input_(std::move(input.first)),
      output_(std::move(output.reader)),
      errors_(std::move(errors.reader)),
      trace_pipe_(std::move(trace.reader)),
      trace_request_(std::move(trace_request.writer)),
      child_(launch.words, launch.policy,
             std::array{input.second.get(), output.writer.get(), errors.writer.get(),
                        trace.writer.get(), trace_request.reader.get()},
             launch.rules),
      meter_(child_.pid(), TimeMeter::Kind::Program),
      supervisor_(child_, launch.policy, meter_.usage()),
      limits_(child_, launch.policy) {}

void LineProcess::send(std::string_view lines) {
  for (const std::string_view line : split(lines, "\n")) {
    log_debug("to {} ({}): {}", name_, child_.pid(), line);
  }
  unsent_ += lines;
  send_more();
}

// A program that has ended, or does not read, shows it by not answering.
void LineProcess::send_more() {
  const ssize_t size =
      ::send(input_.get(), unsent_.data(), unsent_.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  if (size >= 0) unsent_.erase(0, static_cast<std::size_t>(size));
  if (size < 0 && errno != EAGAIN) unsent_.clear();
}

Answer LineProcess::converse(std::string_view lines, std::optional<Duration> allowance,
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

Answer LineProcess::run_timed(std::string_view lines, std::optional<Duration> allowance,
                              Waiter& waiter, const Listener& listener) {
  trace_.clear();
  is_stuck_ = false;
  meter_.start(allowance);
  send(lines);
  ::kill(-child_.pid(), SIGCONT);
  meter_.handed_over();
  limits_.resume();
  Answer answer;
  const bool in_time = listen(waiter, listener, answer.fault);
  ::kill(-child_.pid(), SIGSTOP);
  limits_.pause();
  answer.timing = meter_.stop(in_time ? meter_.arrival() : now(), false);
  if (!in_time) {
    // A process that was killed may use up its time in giving back its memory.
    answer.fault = first_process_has_ended() ? fault_of_ending() : read_output();
    is_stuck_ = !unread_.pass_lines(listener);
  }
  if (!answer.fault && (!in_time || meter_.overran(answer.timing))) {
    answer.fault = {v1::ENDING_TIMEOUT, meter_.describe_overrun(answer.timing)};
  }
  if (answer.fault) log_->read_from(errors_);
  return answer;
}

bool LineProcess::listen(Waiter& waiter, const Listener& listener, std::optional<Fault>& fault) {
  while (!fault && !unread_.pass_lines(listener)) {
    std::array watched{pollfd{output_.get(), POLLIN, 0}, pollfd{errors_.get(), POLLIN, 0},
                       pollfd{child_.listener().get(), POLLIN, 0}, room_for(unsent_, input_),
                       pollfd{trace_pipe_.get(), POLLIN, 0}};
    const auto& [output, errors, calls, input, trace] = watched;
    if (!meter_.wait(waiter, watched, limits_.due())) return false;
    if (errors.revents != 0 && log_->read_from(errors_)) meter_.excuse_last_wait();
    if (trace.revents != 0) read_trace();
    if (input.revents != 0) send_more();
    if (output.revents != 0) fault = read_output();
    if (!fault && (calls.revents & POLLIN) != 0) fault = take_call();
    if (fault || now() < limits_.due()) continue;
    fault = check_limits();
    // A child that outlives it keeps its output open.
    const bool is_silent = output.revents == 0 && meter_.usage().processes().size() > 1;
    if (!fault && is_silent && first_process_has_ended()) {
      fault = read_output();
      if (unread_.pass_lines(listener)) break;
      if (!fault) fault = fault_of_ending();
    }
    meter_.excuse_measuring();
  }
  return true;
}

void LineProcess::explain(Fault& fault) {
  constexpr std::size_t longest_rest = 4096;
  // The verdict stands whatever goes wrong here.
  if (fault.ending == v1::ENDING_TIMEOUT && is_stuck_) catch_error([&] { ask_for_trace(); });
  ::kill(-child_.pid(), SIGKILL);
  read_trace();
  // Whole lines that are still unread came after its last word.
  std::string rest = unread_.take_rest();
  rest.erase(0, rest.rfind('\n') + 1);
  if (!trim(rest).empty()) {
    log_->end_line();
    log_->add(rest.substr(0, longest_rest));
  }
  log_->read_from(errors_);
  symbolizer_->explain(fault, trace_.lines(), {policy_, child_.scratch_folder()});
}

void LineProcess::ask_for_trace() {
  traces::TraceWait wait(trace_, meter_.usage(), &limits_,
                         [this](Instant deadline) { return listen_for_trace(deadline); });
  ::kill(-child_.pid(), SIGCONT);
  if (!trace_.is_listening()) return wait.ask_each_thread();
  trace_request_ = {};
  wait.await_trace(trace_.traces_ended());
}

// What it answers now comes too late, and is not read.
bool LineProcess::listen_for_trace(Instant deadline) {
  std::array watched{pollfd{trace_pipe_.get(), POLLIN, 0}, pollfd{errors_.get(), POLLIN, 0},
                     pollfd{child_.listener().get(), POLLIN, 0}};
  const auto& [trace, errors, calls] = watched;
  PlainWaiter().wait(watched, deadline);
  if (errors.revents != 0) log_->read_from(errors_);
  if ((calls.revents & POLLIN) != 0 && supervisor_.take_call().excess) return false;
  return trace.revents == 0 || read_trace();
}

// False at the pipe's end.
bool LineProcess::read_trace() {
  std::array<char, 65536> block;
  const ssize_t size = ::read(trace_pipe_.get(), block.data(), block.size());
  if (size == 0) trace_pipe_ = {};
  if (size > 0) trace_.add({block.data(), static_cast<std::size_t>(size)});
  return static_cast<bool>(trace_pipe_);
}

std::optional<Fault> LineProcess::read_output() {
  std::array<char, 65536> block;
  const ssize_t size = ::read(output_.get(), block.data(), block.size());
  if (size == 0) return fault_of_ending();
  if (size > 0) unread_.add({block.data(), static_cast<std::size_t>(size)});
  if (unread_.is_overlong()) return Fault{v1::ENDING_CRASH, "printed a line of over 1 MB"};
  return std::nullopt;
}

std::optional<Fault> LineProcess::take_call() {
  TreeSupervisor::Call call = supervisor_.take_call();
  if (call.ends_a_thread) meter_.part_of_tree_is_ending();
  meter_.excuse_last_wait();
  if (!call.excess) return std::nullopt;
  return Fault{v1::ENDING_CRASH, std::move(*call.excess)};
}

std::optional<Fault> LineProcess::check_limits() {
  auto excess = limits_.check(meter_.usage());
  if (!excess) return std::nullopt;
  return Fault{v1::ENDING_CRASH, std::move(*excess)};
}

bool LineProcess::first_process_has_ended() const {
  return ProcessUsage(child_.pid()).threads() == 0;
}

// A program that a batch system or the out-of-memory killer ended is not at fault.
Fault LineProcess::fault_of_ending() {
  const host::Status status = supervisor_.await_end();
  if (supervisor_.was_killed_from_outside(status) || (is_engine_ && reports_a_kill(status))) {
    throw killed_from_outside(is_engine_ ? "an engine" : "a player's process", status);
  }
  limits_.throw_if_disk_is_full();
  return {v1::ENDING_CRASH, describe(status)};
}

}  // namespace arbiter
