// Claims an ABI that does not exist.
#include "faulty.hpp"

[[gnu::constructor]] static void claim() { faulty::plugin.abi_version = 99; }

void misbehave(const Scene& /*scene*/) {}
