// Writes a frame with its move at once, and then goes on thinking for 100 ms.
#include "faulty.hpp"

void misbehave(const Scene& scene) {
  const ArbiterText move = scene.turn.legal_moves[0];
  char frame[64] = {2, static_cast<char>(move.size)};
  std::memcpy(frame + 5, move.data, move.size);
  tell(write(3, frame, 5 + move.size + 4) > 0);
  spin(100, CLOCK_THREAD_CPUTIME_ID);
}
