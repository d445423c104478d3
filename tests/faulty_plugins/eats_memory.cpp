// Takes memory until there is none, and does not check.
#include "faulty.hpp"

void misbehave(const Scene& /*scene*/) {
  while (true) *static_cast<volatile char*>(std::malloc(1 << 20)) = 1;
}
