#pragma once

#include <string_view>

#include <arbiter/v1/arena_service.pb.h>

namespace arbiter::web {

// The files in the body of an upload. Each is a line "SIZE PATH", with the path percent-encoded,
// and then that many bytes. The referee judges the paths. Throws Error::Invalid.
v1::Upload parse_upload(std::string_view body);

}  // namespace arbiter::web
