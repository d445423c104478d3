// Thinks for ever.
#include "faulty.hpp"

void misbehave(const Scene& /*scene*/) { spin_forever(); }
