#pragma once

#include <chrono>
#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include <arbiter/duration.hpp>

#include "api/endpoint.hpp"
#include "course/line_reader.hpp"

namespace arbiter::gateway {

struct Limits {
  std::size_t connections = 20480;
  std::size_t connections_per_address = 10240;
  std::size_t line_bytes = course::default_max_line_bytes;
  std::size_t queued_bytes = std::size_t{64} * 1024;
  Duration idle = std::chrono::minutes(15);
  Duration remote = std::chrono::seconds(15);  // for another server's set-up, and for each move
};

struct Settings {
  Endpoint listen;
  std::vector<std::string> allow_remote;  // as AllowList::parse takes them
  // The operator's players for easy, medium and hard. Where there is none, the referee's own.
  std::map<std::string, std::string> players;
  Limits limits;
};

}  // namespace arbiter::gateway
