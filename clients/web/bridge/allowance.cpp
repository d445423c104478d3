#include "web/bridge/allowance.hpp"

namespace arbiter::web {

std::shared_ptr<Quota> Quotas::admit(const std::string& address) {
  const auto connections = [](const std::shared_ptr<Quota>& quota) {
    return quota.use_count() - 1;
  };
  // What an address has spent is remembered until it is earned back, so reconnecting gains nothing.
  std::erase_if(by_address_, [&, now = Allowance::Clock::now()](const auto& entry) {
    const auto& quota = entry.second;
    return connections(quota) == 0 && quota->requests.is_full(now) &&
           quota->costly_calls.is_full(now);
  });
  long total = 0;
  for (const auto& entry : by_address_) total += connections(entry.second);
  if (total >= most_connections) return nullptr;

  auto& quota = by_address_[address];
  if (!quota) quota = std::make_shared<Quota>();
  return connections(quota) < most_connections_each ? quota : nullptr;
}

}  // namespace arbiter::web
