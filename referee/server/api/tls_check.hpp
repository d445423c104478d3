#pragma once

#include <string>

namespace arbiter {

// Throws unless both load from PEM and belong together. Given a pair that does not, gRPC would say
// nothing, and leave each connection unanswered.
void require_tls_pair(const std::string& certificate, const std::string& key);

}  // namespace arbiter
