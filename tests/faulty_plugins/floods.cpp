// Prints a megabyte on each turn, with a terminal's escape codes in it.
#include "faulty.hpp"

void misbehave(const Scene& /*scene*/) {
  static char line[1000];
  std::memset(line, 'x', sizeof line - 1);
  for (int count = 0; count < 1000; ++count) std::puts(line);
  std::puts("\x1b[2J\xff the end");
}
