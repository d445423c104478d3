#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

namespace arbiter {

// Where to listen or to connect.
struct Endpoint {
  std::string host = "127.0.0.1";
  std::uint16_t port = 0;

  // HOST:PORT or [IPV6]:PORT. With PORT or :PORT alone the host is loopback.
  static Endpoint parse(std::string_view text) {
    const auto colon = text.rfind(':');
    const auto port = parse_number<std::uint16_t>(text.substr(colon + 1));
    if (!port) {
      throw Error(Error::Invalid, quote(text) + " is not HOST:PORT, with a port up to 65535");
    }
    std::string_view host = colon == std::string_view::npos ? "" : text.substr(0, colon);
    if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
    return host.empty() ? Endpoint{.port = *port} : Endpoint{std::string(host), *port};
  }
};

inline std::string to_string(const Endpoint& endpoint) {
  const bool ipv6 = endpoint.host.find(':') != std::string::npos;
  return (ipv6 ? "[" + endpoint.host + "]" : endpoint.host) + ":" + std::to_string(endpoint.port);
}

}  // namespace arbiter
