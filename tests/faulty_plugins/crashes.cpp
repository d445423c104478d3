// Writes through a null pointer.
#include "faulty.hpp"

void misbehave(const Scene& /*scene*/) {
  std::puts("about to crash");
  volatile int* volatile nowhere = nullptr;
  *nowhere = 1;
}
