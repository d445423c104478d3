// Honest, but it never repeats a game: like a search that stops on time, it goes by the clock.
#include "faulty.hpp"

void misbehave(const Scene& scene) {
  const auto microseconds = static_cast<std::size_t>(1000 * milliseconds());
  scene.host.answer(scene.host.context,
                    scene.turn.legal_moves[microseconds % scene.turn.legal_move_count]);
}
