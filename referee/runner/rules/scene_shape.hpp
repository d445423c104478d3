#pragma once

#include <optional>
#include <string>

#include <arbiter/scene.hpp>

namespace arbiter {

// Why a front end could not draw the scene, if it could not.
std::optional<std::string> flaw_in_shape(const scene::Scene& scene, int seats);

}  // namespace arbiter
