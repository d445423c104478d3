// Codes and tokens. Both are random, and only their hashes are stored.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "auth/principal.hpp"
#include "quota/token_bucket.hpp"
#include "store/arenas.hpp"
#include "store/store.hpp"

namespace arbiter::arena {

// So that a program can tell an account's token from an operator's.
inline constexpr std::string_view account_token_prefix = "account-";

// Gives the account a code in place of any that it has, and returns it. The caller saves the
// account. A code that someone gives themselves lasts only for a few minutes.
std::string give_code(AccountRow& account, bool to_self = false);

struct SignedIn {
  std::string token;
  AccountRow account;
};

// Any thread may use it.
class SignIn {
 public:
  explicit SignIn(Store& store) : store_(store) {}

  // Spends the code. Throws Error::Denied for a wrong one, and Error::OverLimit after too many.
  SignedIn with_code(std::string_view code, const Principal& principal);

 private:
  bool may_try(const Caller& caller, bool is_right);

  Store& store_;
  std::mutex mutex_;
  std::map<std::string, TokenBucket> failures_;  // by address, and by connection
};

void revoke_token(Database& database, const Session& session);

// Ends all the account's tokens, and its code.
void sign_out_everywhere(Database& database, AccountRow account);

// For a call that lasts. Throws Error::Denied if the principal has lost its account in the arena.
void require_still_signed_in(Database& database, std::int64_t arena, const Principal& principal);

}  // namespace arbiter::arena
