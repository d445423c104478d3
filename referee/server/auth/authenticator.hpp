#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "auth/principal.hpp"
#include "store/store.hpp"

namespace arbiter {

// Finds the accounts behind a call. Nothing is remembered, so a token that is revoked, in any
// process, fails at its next call. Any thread may use it, and it never waits for a long read.
class Authenticator {
 public:
  Authenticator(Store& store, std::filesystem::path database)
      : store_(store), file_(std::move(database)) {}

  // Throws Error::Denied unless the token is an account's.
  Session of_token(std::string_view token);

  // A name that is on no roster has no memberships.
  Session of_proxy_user(std::string_view user);

 private:
  std::vector<Membership> memberships(const char* sql, const std::string& key);

  Store& store_;
  std::filesystem::path file_;
  std::mutex mutex_;
  std::optional<Database> reader_;  // opened when first needed
};

// Throws Error::Denied unless the session's connection may carry a code or a token.
void require_private_connection(const Session& session);

}  // namespace arbiter
