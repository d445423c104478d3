// Fails as an assertion does.
#include "faulty.hpp"

void misbehave(const Scene& /*scene*/) { std::abort(); }
