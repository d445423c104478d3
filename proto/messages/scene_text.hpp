#pragma once

#include <string>

#include <arbiter/v1/scene.pb.h>

namespace arbiter {

// The scene's panels in plain ASCII, each line ending in a line feed. Grids that follow one another
// stand side by side within 80 columns. A * marks an empty cell that can be played.
std::string draw_text(const v1::Scene& scene);

}  // namespace arbiter
