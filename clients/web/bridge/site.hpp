// What the bridge answers over HTTP, and to whom.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "web/bridge/arena_routes.hpp"
#include "web/bridge/bridge.hpp"
#include "web/bridge/event_loop.hpp"
#include "web/bridge/messages.hpp"
#include "web/bridge/sessions.hpp"

namespace arbiter::web {

// Sent with every response. The policy lets a page load and reach nothing but this server.
inline constexpr std::array<std::pair<const char*, const char*>, 4> safety_headers = {{
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
     "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "no-referrer"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
}};

inline constexpr std::string_view socket_path = "/api/v1/socket";

class Site {
 public:
  Site(const Connection& referee, BridgeSettings settings, std::shared_ptr<EventLoop> loop);
  Site(const Site&) = delete;
  Site& operator=(const Site&) = delete;
  ~Site() = default;

  [[nodiscard]] const Sessions& sessions() const { return sessions_; }

  // The address of whoever sent a request that came from `peer`, with this X-Forwarded-For.
  [[nodiscard]] std::string sender(const std::string& peer, std::string_view forwarded_for) const;

  // The answer to /healthz or /metrics, which any host name reaches, and no rate limit stops.
  [[nodiscard]] std::optional<Response> status_page(const Request& request) const;

  // Why a request is turned away, if it is.
  [[nodiscard]] std::optional<Response> refusal(const Request& request) const;

  // For a request that is not turned away. `admit` runs once, on the loop.
  void admit(const Request& request, const ArenaRoutes::Admit& admit) const;

  // For a request that was admitted, with its body.
  void answer(const Request& request, const Respond& respond) const;

 private:
  [[nodiscard]] bool is_own_host(std::string_view authority) const;
  [[nodiscard]] bool is_own_page(const Request& request) const;
  void download(const Client& client, std::int64_t game_id, const std::string& extension,
                const Respond& respond) const;

  BridgeSettings settings_;
  std::shared_ptr<EventLoop> loop_;
  Sessions sessions_;
  ArenaRoutes arena_routes_;
};

}  // namespace arbiter::web
