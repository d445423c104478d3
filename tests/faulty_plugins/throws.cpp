// Lets an exception cross the ABI.
#include <stdexcept>

#include "faulty.hpp"

void misbehave(const Scene& /*scene*/) { throw std::runtime_error("no idea what to play"); }
