#include "gateway/allow_list.hpp"

#include <algorithm>

#include <arpa/inet.h>

namespace arbiter::gateway {
namespace {

constexpr int address_bits = 128;

bool share_prefix(const Address& a, const Address& b, int bits) {
  for (std::size_t index = 0; bits > 0; ++index, bits -= 8) {
    if ((a.at(index) ^ b.at(index)) >> std::max(8 - bits, 0) != 0) return false;
  }
  return true;
}

// A last label of digits alone is a mistyped address.
bool is_host_name(std::string_view name) {
  const std::string_view last_label = name.substr(name.rfind('.') + 1);
  return name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789._-") == std::string::npos &&
         last_label.find_first_not_of("0123456789") != std::string::npos;
}

}  // namespace

std::optional<Address> parse_address(std::string_view text) {
  const bool ipv6 = text.find(':') != std::string_view::npos;
  const std::string spelled = (ipv6 ? "" : "::ffff:") + std::string(text);
  Address address{};
  if (!ipv6 && text.find('.') == std::string_view::npos) return std::nullopt;
  if (::inet_pton(AF_INET6, spelled.c_str(), address.data()) != 1) return std::nullopt;
  return address;
}

std::optional<AllowList::Entry> AllowList::parse_entry(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos) return std::nullopt;
  const std::string_view ports = text.substr(colon + 1);
  const std::size_t dash = ports.find('-');
  Entry entry{.low_port = parse_number<std::uint16_t>(ports.substr(0, dash)).value_or(0),
              .high_port = parse_number<std::uint16_t>(ports.substr(dash + 1)).value_or(0)};
  if (entry.low_port == 0 || entry.high_port < entry.low_port) return std::nullopt;

  std::string host = lower_case(text.substr(0, colon));
  std::erase_if(host, [](char c) { return c == '[' || c == ']'; });
  const std::size_t slash = host.find('/');
  const auto block = parse_address(host.substr(0, slash));
  if (!block) {
    entry.name = host;
    return is_host_name(host) ? std::optional(entry) : std::nullopt;
  }
  const int width = host.find(':') == std::string::npos ? 32 : address_bits;
  const int bits =
      slash == std::string::npos ? width : parse_number<int>(host.substr(slash + 1)).value_or(-1);
  if (bits < 0 || bits > width) return std::nullopt;
  entry.block = *block;
  entry.prefix_bits = address_bits - width + bits;
  return entry;
}

AllowList AllowList::parse(const std::vector<std::string>& entries) {
  AllowList list;
  for (const std::string& text : entries) {
    const auto entry = parse_entry(trim(text));
    if (!entry) {
      throw Error(Error::Invalid, "--allow-remote " + quote(text) +
                                      " is not HOST:PORT, such as lab.example.edu:4000 or "
                                      "10.1.0.0/16:4000-4999, with ports from 1 to 65535");
    }
    list.entries_.push_back(*entry);
  }
  return list;
}

AllowList AllowList::loopback() { return parse({"127.0.0.0/8:1-65535", "[::1]:1-65535"}); }

bool AllowList::may_allow(const Endpoint& wanted) const {
  return names(wanted) || std::ranges::any_of(entries_, [&](const Entry& entry) {
           return entry.name.empty() && entry.has(wanted.port);
         });
}

bool AllowList::names(const Endpoint& wanted) const {
  return std::ranges::any_of(entries_, [&](const Entry& entry) {
    return !entry.name.empty() && entry.name == lower_case(wanted.host) && entry.has(wanted.port);
  });
}

bool AllowList::covers(std::string_view address, std::uint16_t port) const {
  const auto parsed = parse_address(address);
  return parsed && std::ranges::any_of(entries_, [&](const Entry& entry) {
           return entry.name.empty() && entry.has(port) &&
                  share_prefix(entry.block, *parsed, entry.prefix_bits);
         });
}

}  // namespace arbiter::gateway
