#include "auth/authenticator.hpp"

#include <arbiter/text.hpp>

#include "crypto/digest.hpp"

namespace arbiter {

std::vector<Membership> Authenticator::memberships(const char* sql, const std::string& key) {
  const auto read = [&](Database& database) {
    std::vector<Membership> found;
    for (Rows rows = database.query(sql, key); rows.next();) {
      found.push_back({rows.integer(0), rows.integer(1), rows.integer(2)});
    }
    return found;
  };
  if (file_ == in_memory) return store_.read(read);
  const std::scoped_lock lock(mutex_);
  if (!reader_) reader_.emplace(file_);
  return read(*reader_);
}

Session Authenticator::of_token(std::string_view token) {
  Session session{.token_hash = digest(token)};
  session.memberships = memberships(
      "SELECT arena, id, entrant FROM arena_tokens JOIN arena_accounts "
      "ON id = arena_tokens.account "
      "WHERE hash = ?",
      session.token_hash);
  if (!session.memberships.empty()) return session;
  throw Error(Error::Denied,
              "that is not this referee's operator token, nor that of anyone who is signed in");
}

// A name that two accounts of one arena share stands for neither.
Session Authenticator::of_proxy_user(std::string_view user) {
  return {.memberships = memberships(
              "SELECT arena, min(id), entrant FROM arena_logins JOIN arena_accounts "
              "ON id = arena_logins.account WHERE login = ? GROUP BY arena HAVING count(*) = 1",
              lower_case(trim(user))),
          .by_proxy = true};
}

void require_private_connection(const Session& session) {
  if (session.may_sign_in) return;
  throw Error(Error::Denied,
              "an account's code or token is accepted from another machine only over TLS; the "
              "operator can give the referee --tls-cert and --tls-key");
}

}  // namespace arbiter
