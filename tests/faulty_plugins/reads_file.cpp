// Reads the target file: a path, or a name in its data folder.
#include "faulty.hpp"

void misbehave(const Scene& scene) {
  char path[4096];
  std::snprintf(path, sizeof path, "%s/%s", *scene.target == '/' ? "" : scene.data_directory,
                scene.target);
  std::FILE* file = std::fopen(path, "r");
  tell(file != nullptr);
  if (file != nullptr) std::fclose(file);
}
