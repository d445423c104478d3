#include "quota/daily_allowance.hpp"

#include <fmt/format.h>
#include <prometheus/counter.h>
#include <prometheus/gauge.h>

#include <arbiter/error.hpp>

#include "log/metrics.hpp"

namespace arbiter {
namespace {

// Connections come and go without end, and their counts must not fill the memory.
constexpr std::size_t max_counts = 100'000;

std::string connection_key(const Caller& caller) {
  return caller.address + " " + caller.connection;
}

}  // namespace

void DailyAllowance::require(const Caller& caller, const Limits& limits, Instant when) {
  const std::scoped_lock lock(mutex_);
  start_day_if_due(when);
  const auto check = [&](const Counts& counts, const std::string& key, std::int64_t limit,
                         const char* holder) {
    const auto found = counts.find(key);
    if (found == counts.end() || found->second < limit) return;
    refusal_counter(name_).Increment();
    throw Error(Error::OverLimit, fmt::format("one {} may have {} {} a day", holder, limit, what_));
  };
  check(by_connection_, connection_key(caller), limits.per_connection, "connection");
  check(by_address_, caller.address, limits.per_address, "address");
}

void DailyAllowance::charge(const Caller& caller, std::int64_t amount, Instant when) {
  const std::scoped_lock lock(mutex_);
  start_day_if_due(when);
  for (Counts* counts : {&by_address_, &by_connection_}) {
    if (counts->size() >= max_counts) counts->clear();
  }
  by_address_[caller.address] += amount;
  by_connection_[connection_key(caller)] += amount;
  usage_gauge(name_).Increment(static_cast<double>(amount));
}

void DailyAllowance::start_day_if_due(Instant when) {
  if (when < day_ends_) return;
  day_ends_ = when + std::chrono::hours(24);
  by_address_.clear();
  by_connection_.clear();
  usage_gauge(name_).Set(0);
}

}  // namespace arbiter
