#include "web/bridge/sessions.hpp"

#include <algorithm>
#include <chrono>

#include <arbiter/text.hpp>

#include "crypto/digest.hpp"
#include "quota/caller.hpp"

namespace arbiter::web {
namespace {

// A code works once, so an account's cookie has to outlast a term.
constexpr std::chrono::seconds account_lifetime = std::chrono::days(365);
constexpr std::chrono::seconds operator_lifetime = std::chrono::hours(12);

bool browser_uses_tls(const Request& request) {
  return request.over_tls || request.forwarded_proto == "https" ||
         request.origin.value_or("").starts_with("https://");
}

// No other site of the same domain can set a cookie whose name begins with "__Host-", and so sign a
// student in as someone else. The port tells apart the servers of one host.
std::string cookie_name(const Request& request, Sessions::Cookie cookie, bool secure) {
  const auto port = parse_number<std::uint16_t>(request.host.substr(request.host.rfind(':') + 1));
  return std::string(secure ? "__Host-" : "") + "arbiter-" +
         (cookie == Sessions::Cookie::Account ? "account" : "operator") +
         (port ? "-" + std::to_string(*port) : "");
}

// gRPC's metadata can carry no other text.
bool is_token_text(std::string_view text) {
  return text.size() <= 256 && std::ranges::all_of(text, [](char c) { return c > ' ' && c < 127; });
}

std::string cookie_value(const Request& request, Sessions::Cookie cookie) {
  // Behind a proxy, a plain GET may not show that the browser uses TLS.
  for (const bool secure : {true, browser_uses_tls(request)}) {
    const std::string start = cookie_name(request, cookie, secure) + "=";
    for (const auto pair : split(request.cookies, "; ")) {
      if (pair.starts_with(start) && is_token_text(pair)) {
        return std::string(pair.substr(start.size()));
      }
    }
  }
  return "";
}

}  // namespace

bool Sessions::is_from_proxy(const Request& request) const {
  return std::ranges::count(settings_.trusted_proxies, request.peer) > 0;
}

bool Sessions::is_from_nearby(const Request& request) const {
  return is_loopback(request.peer) || is_from_proxy(request);
}

std::optional<Error> Sessions::exposure(const Request& request) const {
  const bool is_private =
      request.forwarded_proto != "http" && (request.over_tls || is_from_nearby(request));
  if (!is_private && !settings_.plain_sign_in) {
    return Error(Error::Denied,
                 "this connection is not encrypted, so no code or token is accepted over it. The "
                 "server's operator can give it --tls-cert and --tls-key");
  }
  // Any port may be a visitor's origin if Host has none, but another port may be another site.
  if (request.origin && !lower_case(*request.origin).ends_with("://" + lower_case(request.host))) {
    return Error(Error::Denied, "to sign in through a proxy, it must pass on Host with its port");
  }
  return std::nullopt;
}

Identity Sessions::identify(const Request& request) const {
  if (exposure(request)) return {};
  if (is_from_proxy(request) && !request.proxy_user.empty()) return {.user = request.proxy_user};
  const std::string token = cookie_value(request, Cookie::Account);
  return {.token = is_operator_token(token) ? "" : token,
          .operator_key = cookie_value(request, Cookie::Operator)};
}

Connection Sessions::as_visitor(const Client& client) const {
  return referee_.as_visitor().on_behalf_of(client.address, client.id);
}

Connection Sessions::as_signed_in(const Client& client) const {
  const auto& [token, user, operator_key] = client.identity;
  const auto key = operator_keys_.find(digest(operator_key));
  if (key != operator_keys_.end() && now() < key->second) return referee_;
  return as_visitor(client).as_account(token).as_user(user);
}

bool Sessions::is_operator_token(std::string_view text) const {
  return tokens_match(text, settings_.operator_token);
}

std::string Sessions::admit_operator() {
  std::erase_if(operator_keys_, [](const auto& key) { return key.second <= now(); });
  std::string key = unguessable_token();
  operator_keys_[digest(key)] = now() + operator_lifetime;
  return key;
}

void Sessions::dismiss_operator(const std::string& key) { operator_keys_.erase(digest(key)); }

std::pair<std::string, std::string> Sessions::set_cookie(const Request& request, Cookie cookie,
                                                         const std::string& value) {
  const bool secure = browser_uses_tls(request);
  const auto lifetime = cookie == Cookie::Account ? account_lifetime : operator_lifetime;
  return {"Set-Cookie", cookie_name(request, cookie, secure) + "=" + value +
                            "; Max-Age=" + std::to_string(value.empty() ? 0 : lifetime.count()) +
                            "; Path=/; HttpOnly; SameSite=Strict" + (secure ? "; Secure" : "")};
}

}  // namespace arbiter::web
