#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "api/endpoint.hpp"
#include "gateway/limits.hpp"

namespace arbiter::gateway {

struct Settings {
  Endpoint listen;
  std::vector<std::string> allow_remote;  // as AllowList::parse takes them
  // The operator's players for easy, medium and hard. Where there is none, the referee's own.
  std::map<std::string, std::string> players;
  Limits limits;
  // Tells the operator that one of `players` could not be seated.
  std::function<void(const std::string&)> warn = [](const std::string&) {};
};

}  // namespace arbiter::gateway
