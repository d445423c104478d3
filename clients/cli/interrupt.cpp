#include "cli/interrupt.hpp"

#include <csignal>
#include <future>
#include <thread>

#include <semaphore.h>

namespace arbiter::cli {
namespace {

sem_t interrupted;

// A handler may do little, so a thread does the rest.
std::stop_source watch_for_signals() {
  sem_init(&interrupted, 0, 0);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (signal == SIGHUP && action.sa_handler == SIG_IGN) continue;  // under nohup
    action.sa_handler = [](int) { sem_post(&interrupted); };
    action.sa_flags = static_cast<int>(SA_RESTART | (signal == SIGINT ? SA_RESETHAND : 0));
    sigaction(signal, &action, nullptr);
  }
  std::stop_source source;
  std::thread([source]() mutable {
    while (sem_wait(&interrupted) != 0) {
    }
    source.request_stop();
  }).detach();
  return source;
}

}  // namespace

std::stop_token interrupt_token() {
  static const std::stop_source source = watch_for_signals();
  return source.get_token();
}

void wait_for_interrupt() {
  std::promise<void> stopped;
  const std::stop_callback on_stop(interrupt_token(), [&] { stopped.set_value(); });
  stopped.get_future().wait();
}

}  // namespace arbiter::cli
