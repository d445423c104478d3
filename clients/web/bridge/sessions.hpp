// Who is behind a request. An account's token lives in a cookie that no script can read. The
// referee checks it at every call, so signing out takes effect on sockets that are already open.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "api/connection.hpp"
#include "time/clock.hpp"
#include "web/bridge/bridge.hpp"
#include "web/bridge/messages.hpp"

namespace arbiter::web {

// Only the loop's thread may use it.
class Sessions {
 public:
  enum class Cookie { Account, Operator };

  // `referee` has the operator's token. `settings` must outlive this.
  Sessions(Connection referee, const BridgeSettings& settings)
      : referee_(std::move(referee)), settings_(settings) {}

  // Whether the request came from this machine or from a trusted proxy.
  [[nodiscard]] bool is_from_nearby(const Request& request) const;

  // Why no code or token is accepted with this request, if none is.
  [[nodiscard]] std::optional<Error> exposure(const Request& request) const;

  [[nodiscard]] Identity identify(const Request& request) const;

  // For the client's calls that are the same for everyone, and for those that are not.
  [[nodiscard]] Connection as_visitor(const Client& client) const;
  [[nodiscard]] Connection as_signed_in(const Client& client) const;

  [[nodiscard]] bool is_operator_token(std::string_view text) const;

  // A cookie reaches every port of its host, so the operator's holds a key that soon lapses, and
  // never the token itself.
  [[nodiscard]] std::string admit_operator();
  void dismiss_operator(const std::string& key);

  // The header that sets a cookie, or with no value clears it.
  static std::pair<std::string, std::string> set_cookie(const Request& request, Cookie cookie,
                                                        const std::string& value);

 private:
  [[nodiscard]] bool is_from_proxy(const Request& request) const;

  Connection referee_;
  const BridgeSettings& settings_;
  std::map<std::string, Instant> operator_keys_;  // when each lapses, by its digest
};

}  // namespace arbiter::web
