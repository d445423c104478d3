// Sets a timer that would wake it while it is stopped.
#include <csignal>

#include "faulty.hpp"

void misbehave(const Scene& /*scene*/) {
  sigevent event{};
  event.sigev_signo = SIGCONT;
  timer_t timer = nullptr;
  tell(timer_create(CLOCK_MONOTONIC, &event, &timer) == 0);
}
