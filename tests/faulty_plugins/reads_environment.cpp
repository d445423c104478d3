// Looks for the target variable.
#include "faulty.hpp"

void misbehave(const Scene& scene) { tell(std::getenv(scene.target) != nullptr); }
