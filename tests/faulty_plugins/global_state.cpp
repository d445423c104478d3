// Honest: keeps its colour in a global, which its other seat must not share.
#include "faulty.hpp"

void misbehave(const Scene& scene) {
  static const uint64_t colour = scene.turn.history_count % 2;
  if (colour != scene.turn.history_count % 2) std::abort();
}
