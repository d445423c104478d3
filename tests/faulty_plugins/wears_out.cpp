// Crashes on the turn with the given number, counted from the start of its process.
#include "faulty.hpp"

void misbehave(const Scene& scene) {
  static int turns = 0;
  if (++turns == scene.number()) std::abort();
}
