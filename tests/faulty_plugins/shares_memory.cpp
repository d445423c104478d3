// Maps shared memory, which it could unmap and still hold, beyond its limit.
#include <sys/mman.h>

#include "faulty.hpp"

void misbehave(const Scene& /*scene*/) {
  tell(mmap(nullptr, 1 << 20, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) !=
       MAP_FAILED);
}
