#include "quota/caller.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>

#include <arpa/inet.h>

namespace arbiter {
namespace {

// Of an IPv6 address, only the first `ipv6_bytes` are kept.
std::string respelled(std::string_view text, std::size_t ipv6_bytes) {
  const std::string bare(text.substr(0, text.find('%')));
  const std::string mapped = bare.find(':') == std::string::npos ? "::ffff:" + bare : bare;
  in6_addr address{};
  if (bare.find_first_of(".:") == std::string::npos) return "";
  if (::inet_pton(AF_INET6, mapped.c_str(), &address) != 1) return "";
  const std::span<std::uint8_t> bytes(address.s6_addr);
  std::array<char, INET6_ADDRSTRLEN> spelled{};
  if (IN6_IS_ADDR_V4MAPPED(&address)) {
    return ::inet_ntop(AF_INET, bytes.last(4).data(), spelled.data(), spelled.size());
  }
  if (!IN6_IS_ADDR_LOOPBACK(&address)) std::ranges::fill(bytes.subspan(ipv6_bytes), 0);
  return ::inet_ntop(AF_INET6, &address, spelled.data(), spelled.size());
}

}  // namespace

// A machine may pick any address in its /64 network.
Caller Caller::at(std::string_view address, std::string connection) {
  return {respelled(address, 8), std::move(connection)};
}

std::string canonical_address(std::string_view text) { return respelled(text, 16); }

}  // namespace arbiter
