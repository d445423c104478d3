// Attaches to the target process as a debugger does.
#include <sys/ptrace.h>

#include "faulty.hpp"

void misbehave(const Scene& scene) {
  tell(ptrace(PTRACE_SEIZE, scene.number(), nullptr, nullptr) == 0);
}
