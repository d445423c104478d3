#include "cli/interrupt.hpp"

#include <condition_variable>
#include <csignal>
#include <mutex>
#include <thread>

#include <semaphore.h>

namespace arbiter::cli {
namespace {

sem_t interrupted;

std::stop_source interrupt_source() {
  static const std::stop_source source;
  return source;
}

// A handler may do little, so a thread does the rest.
std::stop_source watch_for_signals() {
  sem_init(&interrupted, 0, 0);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (signal == SIGHUP && action.sa_handler == SIG_IGN) continue;  // under nohup
    action.sa_handler = [](int) { sem_post(&interrupted); };
    action.sa_flags = static_cast<int>(SA_RESTART | (signal == SIGINT ? SA_RESETHAND : 0));
    sigaction(signal, &action, nullptr);
  }
  std::stop_source source = interrupt_source();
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

std::stop_token interrupt_token_if_watched() { return interrupt_source().get_token(); }

// ThreadSanitizer would hold a signal back from a thread that waits for a future.
void wait_for_interrupt() {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait(lock, interrupt_token(), [] { return false; });
}

}  // namespace arbiter::cli
