// Turns into a shell that makes the target file.
#include "faulty.hpp"

void misbehave(const Scene& scene) {
  execl("/bin/sh", "sh", "-c", ": > \"$0\"", scene.target, nullptr);
}
