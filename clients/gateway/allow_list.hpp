#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/endpoint.hpp"

namespace arbiter::gateway {

// An IPv6 address, or an IPv4 address mapped to one.
using Address = std::array<std::uint8_t, 16>;

std::optional<Address> parse_address(std::string_view text);

// The destinations that a client may make the gateway dial.
class AllowList {
 public:
  // Each entry is HOST:PORT or HOST:LOW-HIGH, where HOST is a name, an address or a CIDR block.
  // Throws Error::Invalid.
  static AllowList parse(const std::vector<std::string>& entries);
  static AllowList loopback();

  // Whether it is worth looking the name up.
  [[nodiscard]] bool may_allow(const Endpoint& wanted) const;
  // Whether an entry has this very name, so that any address of it will do.
  [[nodiscard]] bool names(const Endpoint& wanted) const;
  [[nodiscard]] bool covers(std::string_view address, std::uint16_t port) const;

 private:
  struct Entry {
    std::string name{};  // in lower case; empty for a block
    Address block{};
    int prefix_bits = 0;
    std::uint16_t low_port = 0;
    std::uint16_t high_port = 0;

    [[nodiscard]] bool has(std::uint16_t port) const {
      return port >= low_port && port <= high_port;
    }
  };

  static std::optional<Entry> parse_entry(std::string_view text);

  std::vector<Entry> entries_;
};

}  // namespace arbiter::gateway
