#pragma once

#include <string>
#include <string_view>

#include <arbiter/v1/profile_service.pb.h>

namespace arbiter {

// "W W L D", oldest first, or `none` before the first game.
std::string recent_results(const v1::Profile& profile, std::string_view none = "none yet");

}  // namespace arbiter
