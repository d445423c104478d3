#pragma once

#include <string>

namespace arbiter::traces {

// A symbol as a programmer would say it: "std::vector::at" or "Engine::search", without the
// arguments of its templates, its parameters or its return type.
std::string function_name(const std::string& symbol);

}  // namespace arbiter::traces
