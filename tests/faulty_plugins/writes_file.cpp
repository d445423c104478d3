// Writes over the target file.
#include "faulty.hpp"

void misbehave(const Scene& scene) { tell(std::fopen(scene.target, "w") != nullptr); }
