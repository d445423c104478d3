// Kills the target process.
#include <csignal>

#include "faulty.hpp"

void misbehave(const Scene& scene) {
  tell(scene.number() > 1 && kill(scene.number(), SIGKILL) == 0);
}
