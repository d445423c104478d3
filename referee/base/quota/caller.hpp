#pragma once

#include <string>
#include <string_view>

namespace arbiter {

// Whom a quota is charged to. A whole class may share one address, and one visitor may open many
// connections, so resources are shared out first among addresses and then within each.
struct Caller {
  std::string address{};     // for IPv6, its /64 network
  std::string connection{};  // tells apart the callers at one address

  // `address` may be any spelling of an IP address.
  static Caller at(std::string_view address, std::string connection);

  bool operator==(const Caller&) const = default;
};

// One spelling for each IP address, with IPv4 as such even if it came mapped to IPv6. Empty if the
// text is not an address.
std::string canonical_address(std::string_view text);

// Whether a canonical address is this machine's loopback.
inline bool is_loopback(std::string_view address) {
  return address.starts_with("127.") || address == "::1";
}

}  // namespace arbiter
