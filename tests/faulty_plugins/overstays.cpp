// Gives the last legal move as its best so far, and never returns.
#include "faulty.hpp"

void misbehave(const Scene& scene) {
  for (uint64_t count = 0; count < 1000; ++count) {
    scene.host.best_so_far(scene.host.context,
                           scene.turn.legal_moves[count % scene.turn.legal_move_count]);
  }
  scene.host.best_so_far(scene.host.context,
                         scene.turn.legal_moves[scene.turn.legal_move_count - 1]);
  spin_forever();
}
