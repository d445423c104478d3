// Never leaves its static constructor.
#include "faulty.hpp"

[[gnu::constructor]] static void hang() { spin_forever(); }

void misbehave(const Scene& /*scene*/) {}
