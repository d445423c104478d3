#include "quota/quota.hpp"

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <prometheus/counter.h>
#include <prometheus/gauge.h>

#include <arbiter/error.hpp>

#include "log/log.hpp"
#include "log/metrics.hpp"

namespace arbiter {

// Who holds what. Only holds with an amount are listed.
struct Quota::Shares {
  struct ConnectionShare {
    std::int64_t amount = 0;
    std::set<Hold*> holds;
  };

  struct AddressShare {
    std::int64_t amount = 0;
    std::map<std::string, ConnectionShare> connections;
  };

  struct Held {
    std::int64_t by_address = 0;
    std::int64_t by_connection = 0;
  };

  struct Dropped {
    std::string address;
    OnDrop tell;
  };

  explicit Shares(QuotaLimits given) : limits(std::move(given)) {
    gauge("arbiter_quota_limit", "The most that all visitors together may hold", label)
        .Set(static_cast<double>(limits.total));
  }

  [[nodiscard]] Held held_by(const Caller& caller) const {
    const auto address = addresses.find(caller.address);
    if (address == addresses.end()) return {};
    const auto& [amount, connections] = address->second;
    const auto connection = connections.find(caller.connection);
    return {amount, connection == connections.end() ? 0 : connection->second.amount};
  }

  void set_amount(Hold& hold, std::int64_t amount) {
    const std::int64_t change = amount - std::exchange(hold.amount_, amount);
    if (change == 0) return;
    AddressShare& address = addresses[hold.caller_.address];
    ConnectionShare& connection = address.connections[hold.caller_.connection];
    total += change;
    address.amount += change;
    connection.amount += change;
    used.Increment(static_cast<double>(change));
    connection.holds.insert(&hold);
    if (amount == 0) connection.holds.erase(&hold);
    if (connection.amount == 0) address.connections.erase(hold.caller_.connection);
    if (address.amount == 0) addresses.erase(hold.caller_.address);
  }

  // The hold to drop so that `caller` can have `more`, or null.
  [[nodiscard]] Hold* choose(const Caller& caller, std::int64_t more, bool at_own_address) const {
    const Held mine = held_by(caller);
    const Instant when = now();
    Hold* chosen = nullptr;
    std::tuple<std::int64_t, std::int64_t, Duration> best;
    for (const auto& [name, address] : addresses) {
      const bool is_neighbour = name == caller.address;
      if (at_own_address && !is_neighbour) continue;
      for (const auto& [id, connection] : address.connections) {
        const std::int64_t lead = is_neighbour ? connection.amount - mine.by_connection
                                               : address.amount - mine.by_address;
        if (lead < 0 || (is_neighbour && id == caller.connection)) continue;
        // A class is a large address of small connections, and must not pay for a smaller flood.
        const bool may_take_busy = lead > more && connection.amount >= mine.by_connection;
        for (Hold* hold : connection.holds) {
          const std::tuple rank(address.amount, connection.amount, when - hold->idle_at_.load());
          const bool may_go = may_take_busy || hold->idle_at_.load() <= when;
          if (may_go && (chosen == nullptr || rank > best))
            std::tie(chosen, best) = std::pair(hold, rank);
        }
      }
    }
    return chosen;
  }

  // Returns the reason if it cannot.
  std::optional<std::string> make_room(const Caller& caller, std::int64_t more,
                                       std::vector<Dropped>& dropped) {
    if (held_by(caller).by_connection + more > limits.per_connection) {
      return fmt::format("one connection may have {} {}", limits.per_connection, limits.what);
    }
    while (true) {
      const bool address_is_full = held_by(caller).by_address + more > limits.per_address;
      if (!address_is_full && total + more <= limits.total) return std::nullopt;
      Hold* chosen = more > limits.total ? nullptr : choose(caller, more, address_is_full);
      if (chosen == nullptr && address_is_full) {
        return fmt::format("one address may have {} {}", limits.per_address, limits.what);
      }
      if (chosen == nullptr) {
        return fmt::format("the referee is at its limit of {} {}", limits.total, limits.what);
      }
      set_amount(*chosen, 0);
      chosen->dropped_ = true;
      dropped.push_back({chosen->caller_.address, std::move(chosen->on_drop_)});
    }
  }

  const QuotaLimits limits;
  const MetricLabels label{{"quota", limits.name}};
  prometheus::Gauge& used = usage_gauge(limits.name);
  prometheus::Counter& refusals = refusal_counter(limits.name);
  prometheus::Counter& drops =
      counter("arbiter_quota_dropped_total", "What was ended to make room for others", label);

  std::mutex mutex;
  std::int64_t total = 0;
  std::map<std::string, AddressShare> addresses;
};

Quota::Hold::Hold(std::shared_ptr<Shares> shares, Caller caller, OnDrop on_drop, Instant idle_at)
    : shares_(std::move(shares)),
      caller_(std::move(caller)),
      on_drop_(std::move(on_drop)),
      idle_at_(idle_at) {}

Quota::Hold::~Hold() {
  const std::scoped_lock lock(shares_->mutex);
  shares_->set_amount(*this, 0);
}

void Quota::Hold::resize(std::int64_t amount) {
  std::vector<Shares::Dropped> dropped;
  std::optional<std::string> refusal;
  {
    const std::scoped_lock lock(shares_->mutex);
    if (dropped_) return;
    if (amount > amount_) refusal = shares_->make_room(caller_, amount - amount_, dropped);
    if (!refusal) shares_->set_amount(*this, amount);
  }
  for (const auto& [address, tell] : dropped) {
    shares_->drops.Increment();
    log_info("{} lost part of its {}, to make room for a caller at {}", address,
             shares_->limits.what, caller_.address);
    tell();
  }
  if (!refusal) return;
  shares_->refusals.Increment();
  throw Error(Error::OverLimit, *refusal);
}

Quota::Quota(QuotaLimits limits) : shares_(std::make_shared<Shares>(std::move(limits))) {}

Quota::Handle Quota::take(const Caller& caller, OnDrop on_drop, Instant idle_at,
                          std::int64_t amount) {
  auto hold = std::make_shared<Hold>(shares_, caller, std::move(on_drop), idle_at);
  hold->resize(amount);
  return hold;
}

}  // namespace arbiter
