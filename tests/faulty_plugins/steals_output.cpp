// Takes its output back before the referee can read it, and then sleeps for ever.
#include <fcntl.h>

#include "faulty.hpp"

void misbehave(const Scene& /*scene*/) {
  const int own_output = open("/proc/self/fd/1", O_RDONLY | O_NONBLOCK);
  for (int count = 0; count < 1000; ++count) {
    char byte = 'x';
    if (write(STDOUT_FILENO, &byte, 1) < 0 || read(own_output, &byte, 1) < 0) continue;
  }
  while (true) pause();
}
