#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "log/log.hpp"

namespace arbiter {

template <typename Request>
int page_size(const Request& request) {
  constexpr int default_size = 100;
  constexpr int max_size = 1000;
  if (request.page_size() < 0) throw Error(Error::Invalid, "page_size must not be negative");
  return request.page_size() == 0 ? default_size : std::min(request.page_size(), max_size);
}

// For a list whose page token is a number. 0 for the first page.
template <typename Request>
std::int64_t page_start(const Request& request) {
  if (request.page_token().empty()) return 0;
  const auto start = parse_number<std::int64_t>(request.page_token());
  if (start && *start > 0) return *start;
  throw Error(Error::Invalid, quote(request.page_token()) + " is not a page token of this list");
}

// For a list of games: tells the caller, and a server's log, of each damaged game on the page.
template <typename Response>
auto note_damage_in(Response& response) {
  return [&response](std::int64_t id) {
    log_info("game {} is damaged, and is passed over", id);
    response.add_damaged_game_ids(id);
  };
}

// Copies the page that `request` asks for from `items` to `page`, and returns the next token.
template <typename Request, typename Items, typename Page>
std::string fill_page(const Request& request, const Items& items, Page& page) {
  const std::int64_t count = std::ssize(items);
  const std::int64_t first = std::min(page_start(request), count);
  const std::int64_t last = std::min(first + page_size(request), count);
  page.Add(items.begin() + first, items.begin() + last);
  return last < count ? std::to_string(last) : "";
}

}  // namespace arbiter
