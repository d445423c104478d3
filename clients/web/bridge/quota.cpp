#include "web/bridge/quota.hpp"

namespace arbiter::web {

std::shared_ptr<Quota> Quotas::admit(const std::string& address) {
  const auto connections = [](const std::shared_ptr<Quota>& quota) {
    return quota.use_count() - 1;
  };
  // An address is remembered until its buckets have refilled, so reconnecting gains nothing.
  std::erase_if(by_address_, [&, now = TokenBucket::Clock::now()](const auto& entry) {
    const auto& quota = entry.second;
    return connections(quota) == 0 && quota->requests.is_full(now) &&
           quota->costly_calls.is_full(now);
  });
  long total = 0;
  for (const auto& entry : by_address_) total += connections(entry.second);
  if (total >= max_connections) return nullptr;

  auto& quota = by_address_[address];
  if (!quota) quota = std::make_shared<Quota>();
  return connections(quota) < max_connections_per_address ? quota : nullptr;
}

}  // namespace arbiter::web
