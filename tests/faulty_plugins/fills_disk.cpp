// Writes six files, each until a write fails, and then waits to be found out.
#include "faulty.hpp"

void misbehave(const Scene& /*scene*/) {
  static const char block[1 << 20]{};
  for (char name[] = "a"; name[0] <= 'f'; ++name[0]) {
    std::FILE* file = std::fopen(name, "w");
    while (std::fwrite(block, sizeof block, 1, file) == 1) continue;
  }
  ::pause();
}
