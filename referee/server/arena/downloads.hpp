#pragma once

#include <string>
#include <vector>

#include "arena/access.hpp"

namespace arbiter::arena {

struct Download {
  std::string folder;
  VersionRow version;
  int playing = 0;  // the number of its entrant's version that plays
};

// What the request asks for, of all that the caller may have. Throws Error::NotFound if it asks for
// one student's, and there is none.
std::vector<Download> list_downloads(Database& database, const ArenaAccess& access,
                                     const v1::DownloadVersionsRequest& request);

// A name as a file or a folder may have it, on any system.
std::string safe_name(std::string name);

}  // namespace arbiter::arena
