// Starts the given number of busy threads, so as to wait for a core, and uses 200 ms of CPU.
#include <pthread.h>

#include "faulty.hpp"

void misbehave(const Scene& scene) {
  for (int count = 0; count < scene.number(); ++count) {
    pthread_t thread{};
    pthread_create(&thread, nullptr, [](void*) -> void* { spin_forever(); }, nullptr);
  }
  while (milliseconds(CLOCK_PROCESS_CPUTIME_ID) < 200) continue;
}
