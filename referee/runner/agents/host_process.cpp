#include "agents/host_process.hpp"

#include <array>
#include <csignal>
#include <cstring>
#include <tuple>

#include <fmt/format.h>
#include <sys/socket.h>

#include <arbiter/text.hpp>

#include "errors/catch_error.hpp"
#include "sandbox/trace_protocol.hpp"
#include "traces/trace_wait.hpp"

namespace arbiter {
namespace {

constexpr std::size_t largest_report = 2048;
constexpr std::size_t max_scores = 10'000;
// More than a socket holds, so that a host that never stops sending cannot keep us from the clock.
constexpr int reports_at_once = 1024;

template <typename... Handlers>
struct Overloaded : Handlers... {
  using Handlers::operator()...;
};
template <typename... Handlers>
Overloaded(Handlers...) -> Overloaded<Handlers...>;  // clang 16 does not deduce it

Fault crash(std::string reason) { return {v1::ENDING_CRASH, std::move(reason)}; }

Fault protocol_fault() { return crash("disturbed its connection to the referee"); }

SandboxPolicy policy_for(const Library& library, const HostSettings& host_settings) {
  SandboxPolicy policy =
      plugin_policy(host_settings.limits, library.has_data ? library.data_directory.native() : "");
  policy.confined = !host_settings.trusted;
  policy.sanitized = library.is_sanitized;
  // A trusted plugin with no files of its own stays in the referee's folder.
  if (library.uses_files && (policy.confined || !library.own_folder.empty())) {
    add_scratch_folder(policy, library.own_folder);
  }
  return policy;
}

Child start_host(const SandboxPolicy& policy, const Library& library, const Descriptor& output,
                 int rules) {
  const std::array descriptors{output.get(), library.copy.get()};
  return {policy, std::span(descriptors).first(policy.confined ? 2 : 1), rules};
}

struct Stamped {
  std::string_view frame;
  Instant sent;
};

// Never waits. There is room for the stamp alone, so the kernel drops any descriptor that is sent.
std::optional<Stamped> receive_stamped(const Descriptor& channel, std::span<char> buffer) {
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(timeval))> control{};
  iovec content{buffer.data(), buffer.size()};
  msghdr message{.msg_iov = &content,
                 .msg_iovlen = 1,
                 .msg_control = control.data(),
                 .msg_controllen = control.size()};
  ssize_t size = ::recvmsg(channel.get(), &message, MSG_DONTWAIT);
  // A host that died with a request unread leaves this error in front of its last reports.
  if (size < 0 && errno == ECONNRESET) size = ::recvmsg(channel.get(), &message, MSG_DONTWAIT);
  const cmsghdr* part = size > 0 ? CMSG_FIRSTHDR(&message) : nullptr;
  if (part == nullptr) return std::nullopt;
  timeval stamp{};
  std::memcpy(&stamp, CMSG_DATA(part), sizeof stamp);
  const Instant seen = now();
  const auto age = std::chrono::system_clock::now().time_since_epoch() -
                   std::chrono::seconds(stamp.tv_sec) - Duration(stamp.tv_usec);
  return Stamped{{buffer.data(), static_cast<std::size_t>(size)},
                 seen - std::chrono::duration_cast<Duration>(age)};
}

PluginFacts facts_of(const host::Loaded& loaded) {
  PluginFacts facts{{}, printable(loaded.description), loaded.analyses};
  for (const std::string_view game : split(loaded.games)) facts.games.push_back(printable(game));
  return facts;
}

}  // namespace

HostProcess::HostProcess(const Library& library, const HostSettings& host_settings, PlayerLog& log,
                         int rules)
    : HostProcess(library, host_settings, log, rules, Pipe()) {}

// A debugger finds the symbols of a trusted plugin by its real path.
HostProcess::HostProcess(const Library& library, const HostSettings& host_settings, PlayerLog& log,
                         int rules, Pipe output)
    : library_(&library),
      load_path_(host_settings.trusted ? library.path.string()
                                       : fmt::format("/proc/self/fd/{}", host::library_descriptor)),
      host_settings_(host_settings),
      policy_(policy_for(library, host_settings)),
      log_(&log),
      output_(std::move(output.reader)),
      child_(start_host(policy_, library, output.writer, rules)),
      meter_(child_.pid()) {
  const int on = 1;
  if (::setsockopt(child_.channel().get(), SOL_SOCKET, SO_TIMESTAMP, &on, sizeof on) != 0) {
    throw system_failure("cannot time a plugin");
  }
  if (policy_.is_supervised()) supervisor_.emplace(child_, policy_.max_threads, meter_.usage());
  if (policy_.may_write() || policy_.sanitized) limits_.emplace(child_, policy_);
}

HostReply HostProcess::load(Waiter& waiter) {
  if (host_settings_.before_loading) host_settings_.before_loading(child_.pid());
  return ask(host::Load{load_path_}, host_settings_.limits.startup, waiter);
}

HostReply HostProcess::ask(const host::Request& request, std::optional<Duration> allowance,
                           Waiter& waiter) {
  const std::string_view frame = writer_.encode(request);
  if (frame.size() > host::largest_frame) throw Error(Error::OverLimit, "a turn is too large");
  Exchange exchange;
  if (holds_alternative<host::Ask>(request) && waits_for_parking()) meter_.count_sleeps();
  meter_.start(allowance);
  if (::send(child_.channel().get(), frame.data(), frame.size(), MSG_DONTWAIT | MSG_NOSIGNAL) < 0) {
    if (errno == EAGAIN) return {.fault = protocol_fault()};
    if (errno != EPIPE && errno != ECONNRESET) throw system_failure("cannot reach a plugin");
  }
  if (supervisor_) supervisor_->release();
  meter_.handed_over();
  if (limits_) limits_->resume();
  await(exchange, waiter);
  if (supervisor_) supervisor_->hold();
  if (limits_) limits_->pause();

  HostReply& reply = exchange.reply;
  const bool answered = exchange.over && exchange.replied;
  reply.timing = meter_.stop(answered ? *exchange.replied : now(), answered && waits_for_parking());
  if (!reply.fault && (!exchange.over || meter_.overran(reply.timing))) {
    // A process that was killed may use up its time in giving back its memory.
    if (ProcessUsage(child_.pid()).threads() == 0) throw_if_killed_from_outside(child_.status());
    reply.fault = {v1::ENDING_TIMEOUT, meter_.describe_overrun(reply.timing)};
    is_stuck_ = !exchange.replied;
  }
  if (reply.fault && limits_) limits_->throw_if_disk_is_full();
  if (reply.fault || !waits_for_parking()) log_->read_from(output_);
  return std::move(reply);
}

void HostProcess::explain(Fault& fault) {
  // The verdict stands whatever goes wrong here.
  catch_error([&] { collect_trace(); });
  log_->read_from(output_);
  // A trusted host may be about to dump its core.
  if (is_dying_ && !supervisor_) catch_error([&] { std::ignore = child_.status(); });
  ::kill(child_.pid(), SIGKILL);
  library_->symbolizer->explain(
      fault, trace_.lines(), {policy_, child_.scratch_folder(), load_path_, library_->copy.get()});
}

void HostProcess::collect_trace() {
  const bool is_held = supervisor_ && supervisor_->interrupt_forbidden_call(trace_signal);
  if (!is_held && !is_stuck_ && !is_dying_) return;
  traces::TraceWait wait(trace_, meter_.usage(), limits_ ? &*limits_ : nullptr,
                         [this](Instant deadline) { return listen_for_trace(deadline); });
  if (supervisor_) supervisor_->release();
  if (is_stuck_) return wait.ask_each_thread();
  wait.await_trace(0);
}

// The calls that wait for the referee get no answer any more.
bool HostProcess::listen_for_trace(Instant deadline) {
  std::array watched{pollfd{child_.channel().get(), POLLIN, 0}, pollfd{output_.get(), POLLIN, 0}};
  const auto& [channel, output] = watched;
  PlainWaiter().wait(watched, deadline);
  if (output.revents != 0) log_->read_from(output_);
  if (channel.revents == 0) return true;
  std::array<char, largest_report> buffer;
  const auto stamped = receive_stamped(child_.channel(), buffer);
  if (!stamped) return false;
  const auto report = host::FrameReader::decode<host::Report>(stamped->frame);
  if (const auto* trace = std::get_if<host::Trace>(&report)) trace_.add(trace->lines);
  return true;
}

void HostProcess::await(Exchange& exchange, Waiter& waiter) {
  while (!exchange.over) {
    // After it answers, the host parks in a system call that wakes us. Waiting for that alone is
    // far cheaper than waking for the answer too.
    const short channel_events = waits_for_parking() ? 0 : POLLIN;
    std::array watched{pollfd{child_.channel().get(), channel_events, 0},
                       pollfd{child_.listener().get(), POLLIN, 0},
                       pollfd{output_.get(), POLLIN, 0}};
    const auto& [channel, listener, output] = watched;
    const Instant next_check = limits_ ? limits_->due() : Instant::max();
    if (!meter_.wait(waiter, watched, next_check)) return take_reports(exchange);

    if (output.revents != 0 && log_->read_from(output_)) meter_.excuse_last_wait();
    if (channel.revents != 0) take_reports(exchange);
    if (!exchange.over && (listener.revents & POLLIN) != 0) take_call(exchange);
    if (!exchange.over && ((channel.revents | listener.revents) & POLLHUP) != 0) {
      take_reports(exchange);
      if (exchange.over) return;
      const host::Status status = child_.status();
      throw_if_killed_from_outside(status);
      exchange.reply.fault = crash(describe(status));
      exchange.over = true;
    }
    if (!exchange.over && limits_ && now() >= next_check) check_limits(exchange);
  }
}

void HostProcess::throw_if_killed_from_outside(const host::Status& status) const {
  if (was_killed_from_outside(status) && !(supervisor_ && supervisor_->sent_itself(status.value))) {
    throw killed_from_outside("a player's process", status);
  }
}

void HostProcess::check_limits(Exchange& exchange) {
  if (auto excess = limits_->check(meter_.usage())) {
    exchange.reply.fault = crash(std::move(*excess));
    exchange.over = true;
  }
}

void HostProcess::take_call(Exchange& exchange) {
  SeccompSupervisor::Call call = supervisor_->take_call();
  if (call.kind == SeccompSupervisor::Call::ThreadEnding) {
    meter_.thread_is_ending();
    supervisor_->release();
  }
  take_reports(exchange);
  if (call.kind == SeccompSupervisor::Call::Forbidden) {
    exchange.reply.fault = crash(std::move(call.action));
    exchange.over = true;
  } else if (call.kind == SeccompSupervisor::Call::Parked && exchange.replied) {
    exchange.over = true;
  } else if (!exchange.over) {
    supervisor_->release();
    meter_.excuse_last_wait();
  }
}

void HostProcess::take_reports(Exchange& exchange) {
  std::array<char, largest_report> buffer;
  for (int count = 0; count < reports_at_once && !exchange.replied; ++count) {
    const auto stamped = receive_stamped(child_.channel(), buffer);
    if (!stamped) break;
    try {
      const auto report = host::FrameReader::decode<host::Report>(stamped->frame);
      take_report(report, exchange.reply);
      if (holds_alternative<host::Best>(report) || holds_alternative<host::Score>(report) ||
          holds_alternative<host::Trace>(report)) {
        continue;
      }
    } catch (const Error&) {
      exchange.reply.fault = protocol_fault();
    }
    exchange.replied = stamped->sent;
  }
  if (exchange.replied && (exchange.reply.fault || !waits_for_parking())) exchange.over = true;
}

void HostProcess::take_report(const host::Report& report, HostReply& reply) {
  std::visit(
      Overloaded{[&](const host::Loaded& loaded) { reply.facts = facts_of(loaded); },
                 [&](const host::Done&) {},
                 [&](const host::Move& move) {
                   reply.move = move.text;
                   reply.move_report = move.report;
                 },
                 [&](const host::Best& best) {
                   reply.best = best.text;
                   reply.best_report = best.report;
                 },
                 [&](const host::Score& score) {
                   if (reply.scores.size() == max_scores) return;
                   reply.scores.push_back({std::string(score.move), score.score, score.exact});
                 },
                 [&](const host::Threw& threw) {
                   reply.thrown = printable(threw.text);
                   reply.fault = crash("threw an exception: " + *reply.thrown);
                 },
                 [&](const host::Failed& failed) { reply.fault = crash(printable(failed.reason)); },
                 [&](const host::Trace& trace) { trace_.add(trace.lines); },
                 [&](const host::Crashed& crashed) {
                   is_dying_ = true;
                   reply.fault = crash(describe(host::Status{CLD_KILLED, crashed.signal}));
                 },
                 [&](const host::Found& found) {
                   is_dying_ = true;
                   reply.fault = crash(printable(found.reason));
                 },
                 [&](const host::OutOfMemory&) {
                   is_dying_ = true;
                   const auto limit =
                       fmt::format(" (its limit is {} MB)", host_settings_.limits.memory_mb);
                   reply.fault = crash("ran out of memory" + (host_settings_.trusted ? "" : limit));
                 }},
      report);
}

}  // namespace arbiter
