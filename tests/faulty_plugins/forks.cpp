// Starts a process.
#include "faulty.hpp"

void misbehave(const Scene& /*scene*/) {
  if (fork() == 0) _exit(0);
}
