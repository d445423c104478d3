#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <list>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "quota/caller.hpp"

namespace arbiter {

// A queue that serves addresses in turn, and the connections of each address in turn. The items of
// one connection keep their order. It has no lock.
template <typename Item>
class FairQueue {
 public:
  void push(const Caller& caller, Item item) {
    addresses_.line(caller.address).line(caller.connection).push_back(std::move(item));
    ++size_;
  }

  // The next item of a caller for whom `may_go` is true. That caller then goes to the back.
  template <typename Predicate>
  std::optional<Item> pop(const Predicate& may_go) {
    for (auto& [address, connections] : addresses_.lines) {
      for (auto& [connection, items] : connections.lines) {
        const Caller caller{address, connection};
        if (!may_go(caller)) continue;
        Item item = std::move(items.front());
        items.pop_front();
        --size_;
        connections.send_back(caller.connection);
        addresses_.send_back(caller.address);
        return item;
      }
    }
    return std::nullopt;
  }

  // The item must be in the queue.
  void erase(const Caller& caller, const Item& item) {
    auto& connections = addresses_.line(caller.address);
    size_ -= std::erase(connections.line(caller.connection), item);
    connections.remove_if_empty(caller.connection);
    addresses_.remove_if_empty(caller.address);
  }

  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  // Lines by name, in the order of their turns.
  template <typename Line>
  struct Rotation {
    using Lines = std::list<std::pair<std::string, Line>>;

    Line& line(const std::string& name) {
      const auto [place, is_new] = places.try_emplace(name);
      if (is_new) place->second = lines.emplace(lines.end(), name, Line{});
      return place->second->second;
    }

    void send_back(const std::string& name) {
      lines.splice(lines.end(), lines, places.at(name));
      remove_if_empty(name);
    }

    void remove_if_empty(const std::string& name) {
      const auto place = places.find(name);
      if (!place->second->second.empty()) return;
      lines.erase(place->second);
      places.erase(place);
    }

    [[nodiscard]] bool empty() const { return lines.empty(); }

    Lines lines;
    std::map<std::string, typename Lines::iterator> places;
  };

  Rotation<Rotation<std::deque<Item>>> addresses_;
  std::size_t size_ = 0;
};

}  // namespace arbiter
