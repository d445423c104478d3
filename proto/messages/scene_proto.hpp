#pragma once

#include <arbiter/scene.hpp>
#include <arbiter/v1/scene.pb.h>

namespace arbiter {

v1::Scene scene_to_proto(const scene::Scene& scene);

}  // namespace arbiter
