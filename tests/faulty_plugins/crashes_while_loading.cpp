// Dies in its static constructor.
#include <csignal>

#include "faulty.hpp"

[[gnu::constructor]] static void crash() { std::raise(SIGSEGV); }

void misbehave(const Scene& /*scene*/) {}
