// Reads its own library in its static constructor, by the path that CMake gave.
#include "faulty.hpp"

[[gnu::constructor]] static void read_early() { tell(std::fopen(OWN_PATH, "r") != nullptr); }

void misbehave(const Scene& /*scene*/) {}
