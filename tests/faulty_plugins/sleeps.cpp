// Sleeps for the given milliseconds on each turn.
#include "faulty.hpp"

void misbehave(const Scene& scene) { usleep(scene.number() * 1000); }
