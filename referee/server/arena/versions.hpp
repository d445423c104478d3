// Taking an upload, and the limits on what an entrant may ask for.
#pragma once

#include <cstdint>
#include <vector>

#include "auth/principal.hpp"
#include "store/arenas.hpp"
#include "store/store.hpp"

namespace arbiter::arena {

// Returns the version, once the upload is on the disk. `received_ms` is when its last byte came.
VersionRow store_upload(Store& store, const v1::SubmitRequest& request, const Principal& principal,
                        std::int64_t received_ms);

// Stores a challenge, for the leaderboard's runner to play. Returns it.
PairingRow store_challenge(Store& store, const v1::ChallengeRequest& request,
                           const Principal& principal);

// Throws Error::Refused if the student has none.
VersionRow require_playing_version(Database& database, const AccountRow& student);

}  // namespace arbiter::arena
