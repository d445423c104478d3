// Limits on the rate of requests from each address.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>

#include "quota/token_bucket.hpp"

namespace arbiter::web {

// Shared by the connections from one address, which may be those of a whole lecture room.
struct Rates {
  TokenBucket requests{6000, 600};
  TokenBucket costly_calls{3000, 100};
};

class RatesByAddress {
 public:
  // An address is remembered until its buckets have refilled, so reconnecting gains nothing.
  std::shared_ptr<Rates> of(const std::string& address) {
    if (rates_.size() >= sweep_at_) {
      std::erase_if(rates_, [now = TokenBucket::Clock::now()](const auto& entry) {
        const auto& rates = entry.second;
        return rates.use_count() == 1 && rates->requests.is_full(now) &&
               rates->costly_calls.is_full(now);
      });
      sweep_at_ = 2 * rates_.size() + 1;
    }
    auto& rates = rates_[address];
    if (!rates) rates = std::make_shared<Rates>();
    return rates;
  }

 private:
  std::map<std::string, std::shared_ptr<Rates>> rates_;
  std::size_t sweep_at_ = 0;
};

}  // namespace arbiter::web
