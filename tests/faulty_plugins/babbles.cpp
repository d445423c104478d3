// Writes nonsense to the host's channel.
#include "faulty.hpp"

void misbehave(const Scene& /*scene*/) { tell(write(3, "\xffnonsense", 9) > 0); }
