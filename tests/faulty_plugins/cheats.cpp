// Plays on a square that is taken.
#include "faulty.hpp"

void misbehave(const Scene& scene) { scene.host.answer(scene.host.context, {"d4", 2}); }
