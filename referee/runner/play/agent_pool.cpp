#include "play/agent_pool.hpp"

#include <algorithm>

#include "system/resources.hpp"

namespace arbiter {

// The newest, whose memory is likeliest to be in the processor's cache.
std::unique_ptr<Agent> AgentPool::take(const PlayerHandle& player) {
  const auto fits = [&](const Idle& idle) {
    const PlayerFacts& facts = idle.first->facts();
    return idle.first == player ||
           (sharing_ == Sharing::BySpec && facts.spec == player->facts().spec &&
            facts.content_hash == player->facts().content_hash);
  };
  std::unique_lock lock(mutex_);
  const auto found = std::find_if(idle_.rbegin(), idle_.rend(), fits);
  if (found == idle_.rend()) {
    lock.unlock();
    return player->make_agent();
  }
  auto agent = std::move(found->second);
  idle_.erase(std::next(found).base());
  return agent;
}

void AgentPool::put(const PlayerHandle& player, std::unique_ptr<Agent> agent) {
  // A host that waits for any visitor's game is in no visitor's quota.
  constexpr std::int64_t max_shared_mb = 64;
  if (sharing_ == Sharing::BySpec && private_memory_mb(agent->pid()) > max_shared_mb) return;
  Idle oldest;  // ends after the lock is released
  const std::scoped_lock lock(mutex_);
  idle_.emplace_back(player, std::move(agent));
  if (idle_.size() <= max_idle_) return;
  oldest = std::move(idle_.front());
  idle_.erase(idle_.begin());
}

void AgentPool::clear() {
  std::vector<Idle> ended;
  const std::scoped_lock lock(mutex_);
  ended.swap(idle_);
}

}  // namespace arbiter
