#pragma once

namespace arbiter::arena {

// The problem of a version whose files a salvage could not save. The final knows it by these words.
inline constexpr const char* lost_upload_problem =
    "the referee lost its files, through no fault of yours; upload it again";

}  // namespace arbiter::arena
