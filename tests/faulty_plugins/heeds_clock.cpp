// Honest: thinks until it is told to stop, and prints the milliseconds of CPU time that it got.
// With the target "thread" it thinks in a second thread, and with "sleep" it sleeps instead.
#include <string_view>
#include <thread>

#include "faulty.hpp"

void misbehave(const Scene& scene) {
  const std::string_view target = scene.target;
  const auto think = [&] {
    const double start = milliseconds(CLOCK_THREAD_CPUTIME_ID);
    while (scene.host.should_stop(scene.host.context) == 0) {
      if (target == "sleep") usleep(2000);
    }
    std::printf("%f\n", milliseconds(CLOCK_THREAD_CPUTIME_ID) - start);
  };
  if (target == "thread") return std::thread(think).join();
  think();
}
