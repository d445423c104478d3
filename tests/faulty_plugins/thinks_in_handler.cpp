// Does the same from the handler of a timer's signal, with no thread.
#include <csignal>

#include <sys/time.h>

#include "faulty.hpp"

void misbehave(const Scene& /*scene*/) {
  static double when_left = 0;
  if (when_left == 0) {
    std::signal(SIGALRM, [](int) { spin(1, CLOCK_THREAD_CPUTIME_ID); });
    const itimerval often{{0, 4000}, {0, 4000}};
    setitimer(ITIMER_REAL, &often, nullptr);
  } else {
    std::printf("%f\n", milliseconds(CLOCK_PROCESS_CPUTIME_ID) - when_left);
  }
  when_left = milliseconds(CLOCK_PROCESS_CPUTIME_ID);
}
