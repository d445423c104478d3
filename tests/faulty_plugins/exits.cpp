// Ends its process.
#include "faulty.hpp"

void misbehave(const Scene& /*scene*/) { std::exit(3); }
