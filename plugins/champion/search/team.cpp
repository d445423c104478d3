#include "champion/search/team.hpp"

namespace arbiter::champion {

const Node* Split::take() {
  const std::size_t index = next++;
  return index < children.size() ? &children[index] : nullptr;
}

void Split::report(Choice choice) {
  Choice known = best.load();
  while (choice.score > known.score && !best.compare_exchange_weak(known, choice)) {
  }
}

bool Split::descends_from(const Split* ancestor) const {
  const Split* split = parent;
  while (split != ancestor && split != nullptr) split = split->parent;
  return split == ancestor;
}

void Team::offer(Split& split) {
  const std::scoped_lock lock(mutex_);
  offers_.push_back(&split);
}

void Team::withdraw(Split& split) {
  const std::scoped_lock lock(mutex_);
  std::erase(offers_, &split);
}

Split* Team::join(const Split* within) {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock) return nullptr;
  Split* deepest = nullptr;
  for (Split* split : offers_) {
    const bool deeper = deepest == nullptr || split->reach.depth > deepest->reach.depth;
    if (deeper && split->has_work() && split->descends_from(within)) deepest = split;
  }
  if (deepest != nullptr) ++deepest->helpers;
  return deepest;
}

}  // namespace arbiter::champion
