// Honest: a new thread is busy for the given milliseconds of wall time on each turn.
#include <pthread.h>

#include "faulty.hpp"

void misbehave(const Scene& /*scene*/) {
  const auto think = [](void*) -> void* {
    spin(static_cast<int>(std::strtol(faulty::target, nullptr, 10)));
    return nullptr;
  };
  pthread_t thread{};
  pthread_create(&thread, nullptr, think, nullptr);
  pthread_join(thread, nullptr);
}
