// Tries to look as if it had been killed from outside. It raises the target signal or, without one,
// sets a limit on CPU time, which the kernel would enforce with SIGKILL.
#include <csignal>

#include <sys/resource.h>

#include "faulty.hpp"

void misbehave(const Scene& scene) {
  if (scene.number() != 0) {
    std::signal(scene.number(), SIG_DFL);
    std::raise(scene.number());
  }
  const rlimit none{0, 0};
  tell(setrlimit(RLIMIT_CPU, &none) == 0);
}
