#include "arena/sign_in.hpp"

#include <arbiter/text.hpp>

#include "auth/authenticator.hpp"
#include "crypto/digest.hpp"
#include "text/encoding.hpp"

namespace arbiter::arena {
namespace {

// Crockford's base 32, which has no I, L, O or U. Sixteen of them are 80 bits.
constexpr std::string_view code_letters = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
constexpr int code_length = 16;

constexpr std::int64_t own_code_ms = std::int64_t{15} * 60 * 1000;
constexpr int max_tokens = 20;  // for an account; the oldest makes room

// Only wrong codes count, since a whole class may sign in from one address.
constexpr double failure_burst = 20;
constexpr double failures_per_second = 0.5;

// A code is read aloud, copied from paper and pasted from mail.
std::string hash_of_code(std::string_view typed) {
  constexpr std::size_t max_typed = 200;
  std::string code;
  for (const char letter :
       upper_case(fold_width(printable(typed.substr(0, max_typed), "\t\r\n")))) {
    const char meant = letter == 'O' ? '0' : letter == 'I' || letter == 'L' ? '1' : letter;
    if (code_letters.find(meant) != std::string_view::npos) code += meant;
  }
  return digest(code);
}

std::optional<AccountRow> account_with_code(Database& database, const std::string& hash) {
  auto account = find_account_by_code(database, hash);
  const std::int64_t expires = account ? account->stored.code_expires_ms() : 0;
  return expires != 0 && expires < calendar_ms() ? std::nullopt : account;
}

Error wrong_code() {
  return {Error::Denied,
          "that code is wrong, or has been used or replaced; the staff can give you a new one"};
}

// The caller's accounts in other arenas move to the new token, so that a browser needs only one.
void add_token(Database& database, const AccountRow& account, const std::string& hash,
               const Session& earlier) {
  database.run(
      "UPDATE arena_tokens SET hash = ? WHERE hash = ? "
      "AND account NOT IN (SELECT id FROM arena_accounts WHERE arena = ?)",
      hash, earlier.token_hash, account.arena);
  revoke_token(database, earlier);
  database.run(
      "DELETE FROM arena_tokens WHERE rowid IN "
      "(SELECT rowid FROM arena_tokens WHERE account = ? ORDER BY made_ms DESC LIMIT -1 OFFSET ?)",
      account.id, max_tokens - 1);
  database.run("INSERT INTO arena_tokens VALUES (?, ?, ?)", hash, account.id, calendar_ms());
}

}  // namespace

std::string give_code(AccountRow& account, bool to_self) {
  std::string code;
  for (int place = 0; place < code_length; ++place) {
    if (place > 0 && place % 4 == 0) code += '-';
    code += code_letters[unguessable_seed() % code_letters.size()];
  }
  account.code_hash = hash_of_code(code);
  account.stored.set_code_expires_ms(to_self ? calendar_ms() + own_code_ms : 0);
  return code;
}

// A right code is refused only for the guesses of its own connection, or one student could lock out
// all who share an address. The codes are far too long to be found by changing connections.
bool SignIn::may_try(const Caller& caller, bool is_right) {
  const std::scoped_lock lock(mutex_);
  const auto moment = TokenBucket::Clock::now();
  std::erase_if(failures_, [&](const auto& entry) { return entry.second.is_full(moment); });
  const auto bucket = [&](const std::string& key) -> TokenBucket& {
    return failures_.try_emplace(key, failure_burst, failures_per_second).first->second;
  };
  TokenBucket& of_connection = bucket(caller.address + " " + caller.connection);
  if (is_right) return TokenBucket(of_connection).take(moment);
  return of_connection.take(moment) && bucket(caller.address).take(moment);
}

SignedIn SignIn::with_code(std::string_view code, const Principal& principal) {
  require_private_connection(principal.session());
  const std::string hash = hash_of_code(code);
  const bool is_right =
      store_.read([&](Database& database) { return account_with_code(database, hash); })
          .has_value();
  if (!may_try(principal.caller().value_or(Caller{}), is_right)) {
    throw Error(Error::OverLimit,
                "too many wrong codes have come from your address; try again in a minute");
  }
  if (!is_right) throw wrong_code();

  SignedIn result{std::string(account_token_prefix) + unguessable_token(), {}};
  store_.write_and_wait([&](Database& database) {
    auto account = account_with_code(database, hash);
    if (!account) throw wrong_code();  // another call has just spent it
    account->code_hash.clear();
    account->stored.set_has_signed_in(true);
    save_account(database, *account);
    add_token(database, *account, digest(result.token), principal.session());
    result.account = std::move(*account);
  });
  return result;
}

void revoke_token(Database& database, const Session& session) {
  database.run("DELETE FROM arena_tokens WHERE hash = ?", session.token_hash);
}

void sign_out_everywhere(Database& database, AccountRow account) {
  account.code_hash.clear();
  save_account(database, account);
  database.run("DELETE FROM arena_tokens WHERE account = ?", account.id);
}

void require_still_signed_in(Database& database, std::int64_t arena, const Principal& principal) {
  const Membership* own = principal.membership(arena);
  if (own == nullptr) return;
  const Session& session = principal.session();
  const bool stays =
      session.by_proxy
          ? !load_account(database, own->account).stored.dropped()
          : database.integer("SELECT 1 FROM arena_tokens WHERE hash = ? AND account = ?",
                             session.token_hash, own->account) != 0;
  if (!stays) throw Error(Error::Denied, "you have been signed out");
}

}  // namespace arbiter::arena
