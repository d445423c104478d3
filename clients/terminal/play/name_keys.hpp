// The keys of the names that this user has claimed at one referee.
#pragma once

#include <filesystem>
#include <string>

#include "api/connection.hpp"

namespace arbiter::play {

struct NameKeyring {
  // A file for each name. Without a folder, no key is kept and so no name is claimed.
  std::filesystem::path folder{};

  // Empty if there is none.
  [[nodiscard]] std::string key_of(const std::string& name) const;

  // Claims the name, unless it is ours already, and returns its key. `key` may bring one from
  // another device. Throws Error::Denied if the name has another.
  std::string claim(const Connection& referee, const std::string& name, std::string key = {}) const;

  // The same, but if the referee takes no more claims for now, the name is played unclaimed.
  void claim_for_play(const Connection& referee, const std::string& name) const;

  template <typename Request>
  void add_key(Request& request, const std::string& name) const {
    if (const std::string key = key_of(name); !key.empty()) request.add_name_keys(key);
  }
};

}  // namespace arbiter::play
