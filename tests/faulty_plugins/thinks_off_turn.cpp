// Leaves a thread running, and says how much CPU time it got since the last turn.
#include <pthread.h>

#include "faulty.hpp"

void misbehave(const Scene& /*scene*/) {
  static double when_left = 0;
  if (when_left == 0) {
    pthread_t thread{};
    pthread_create(&thread, nullptr, [](void*) -> void* { spin_forever(); }, nullptr);
  } else {
    std::printf("%f\n", milliseconds(CLOCK_PROCESS_CPUTIME_ID) - when_left);
  }
  when_left = milliseconds(CLOCK_PROCESS_CPUTIME_ID);
}
