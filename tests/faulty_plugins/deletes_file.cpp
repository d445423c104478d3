// Deletes the target file.
#include "faulty.hpp"

void misbehave(const Scene& scene) { tell(unlink(scene.target) == 0); }
