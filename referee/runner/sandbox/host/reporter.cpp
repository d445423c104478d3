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

namespace arbiter::host {
namespace {

std::atomic<bool>& parking() {
  static std::atomic<bool> wanted = false;
  return wanted;
}

// Made ahead of time, since there may be no memory for it when it is needed.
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

void on_fatal_signal(int signal) {
  if (errno == ENOMEM) try_send(out_of_memory_frame(), MSG_DONTWAIT);
  std::raise(signal);
}

[[noreturn]] void on_terminate() {
  try {
    if (std::current_exception()) std::rethrow_exception(std::current_exception());
  } catch (const std::exception& error) {
    report(thrown(error.what()));
  } catch (...) {
    report(Threw{"an exception that is not a std::exception"});
  }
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

void report_crashes() {
  out_of_memory_frame();
  std::set_terminate(on_terminate);
  struct sigaction action {};
  action.sa_handler = on_fatal_signal;
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_NODEFER);
  for (const int signal : {SIGSEGV, SIGABRT}) ::sigaction(signal, &action, nullptr);
}

}  // namespace arbiter::host
