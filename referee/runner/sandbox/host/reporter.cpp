#include "sandbox/host/reporter.hpp"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <exception>
#include <new>

#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "sandbox/host/stack_dump.hpp"
#include "sandbox/host/throw_site.hpp"
#include "sandbox/host/watched_rules.hpp"

namespace arbiter::host {
namespace {

std::atomic<bool>& parking() {
  static std::atomic<bool> wanted = false;
  return wanted;
}

// Its memory is taken ahead of time, since there may be none when it is needed.
FrameWriter& spare_writer() {
  static FrameWriter writer;
  return writer;
}

// Made ahead of time for the same reason.
std::string_view out_of_memory_frame() {
  static const std::string frame(FrameWriter().encode<Report>(OutOfMemory{}));
  return frame;
}

void park() {
  if (parking() && TEMP_FAILURE_RETRY(::ioctl(channel_descriptor, park_request)) == park_no_more) {
    parking() = false;
  }
}

bool try_send(std::string_view frame, int flags) {
  return TEMP_FAILURE_RETRY(
             ::send(channel_descriptor, frame.data(), frame.size(), flags | MSG_NOSIGNAL)) >= 0;
}

// The referee reads the channel of a parking host only when it parks.
void send_report(std::string_view frame) {
  if (try_send(frame, MSG_DONTWAIT)) return;
  park();
  if (!try_send(frame, 0)) std::_Exit(EXIT_FAILURE);
}

void announce_crash(int signal) {
  report_without_allocating(errno == ENOMEM && (signal == SIGSEGV || signal == SIGABRT)
                                ? Report(OutOfMemory{})
                                : Report(Crashed{signal}));
}

[[noreturn]] void on_terminate() {
  if (!std::current_exception()) std::abort();
  trace_failure();
  try {
    throw;
  } catch (const std::exception& error) {
    report(thrown(error.what()));
  } catch (...) {
    report(Threw{"an exception that is not a std::exception"});
  }
  std::signal(SIGABRT, SIG_DFL);
  std::abort();
}

}  // namespace

void report(const Report& message) {
  thread_local FrameWriter writer;
  const bool no_memory = std::holds_alternative<OutOfMemory>(message);
  send_report(no_memory ? out_of_memory_frame() : writer.encode(message));
}

void reply(const Report& message) {
  report(message);
  park();
}

void begin_parking() { parking() = true; }

Report thrown(std::string_view text) {
  constexpr std::size_t longest = 1000;
  if (text == std::bad_alloc().what()) return OutOfMemory{};
  return Threw{text.substr(0, longest)};
}

void report_without_allocating(const Report& message) {
  send_report(spare_writer().encode(message));
}

void trace_failure() {
  begin_trace();
  if (const CallStack* site = throw_site()) {
    site->write();
  } else {
    write_own_stack();
  }
  end_trace();
}

void report_crashes() {
  constexpr std::size_t max_depth = 1'000'000;
  out_of_memory_frame();
  spare_writer().encode<Report>(Trace{std::string(largest_trace_piece, ' ')});
  std::set_terminate(on_terminate);
  dump_stacks_on_signals(
      {.send = [](std::string_view lines) { report_without_allocating(Trace{lines}); },
       .announce_crash = announce_crash,
       .max_depth = max_depth,
       .executable = [] { return std::string_view(); },
       .write_more = write_search_under_way});
}

}  // namespace arbiter::host
