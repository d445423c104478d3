// Honest: is busy for the given milliseconds of wall time on each turn.
#include "faulty.hpp"

void misbehave(const Scene& scene) { spin(scene.number()); }
