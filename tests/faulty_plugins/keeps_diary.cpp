// Appends to debug.txt in its working folder, and prints how long the file was before.
#include "faulty.hpp"

void misbehave(const Scene& /*scene*/) {
  std::FILE* diary = std::fopen("debug.txt", "a");
  std::printf("%ld\n", std::ftell(diary));
  std::fputs("move\n", diary);
  std::fclose(diary);
}
