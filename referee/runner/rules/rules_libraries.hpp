#pragma once

#include <atomic>
#include <deque>
#include <filesystem>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "games/registry.hpp"
#include "rules/library_file.hpp"

namespace arbiter {

struct RulesSettings {
  std::vector<std::string> order{};  // of the shipped games; the first is the default
  // A folder that keeps where each library was last opened, so that the games that were played with
  // it find it again. A record never names a path, since it may come from anyone.
  std::filesystem::path index{};
};

// The games of this installation, and the operator's libraries. Every version of a library that has
// been loaded stays, since games may be under way with it.
class RulesLibraries final : public RulesRegistry {
 public:
  explicit RulesLibraries(RulesSettings settings = {});

  // Lists a library, or each NAME.so in a folder, under its game's name. It takes the place of a
  // shipped game of that name. Throws if one does not load, or if two have the same name.
  void offer(const std::filesystem::path& place);

  // Takes up the libraries that have been added to those places, changed or removed. One that does
  // not load is logged.
  void refresh();

  [[nodiscard]] const std::vector<Rules>& all() const override { return *listed_; }
  [[nodiscard]] const Rules& open(std::string_view game) const override;
  [[nodiscard]] const Rules& library(const std::string& hash) const override;
  [[nodiscard]] const Rules* loaded(const std::string& hash) const override;

 private:
  using OnFailure = std::function<void(const Error&)>;

  const Rules& load(const std::filesystem::path& file, const std::string& content) const;
  const Rules& open_file(const std::filesystem::path& file) const;
  void list_again(const OnFailure& on_failure);

  std::filesystem::path index_;

  mutable std::mutex mutex_;
  mutable std::map<std::string, HostedLibrary> by_hash_;

  std::mutex listing_mutex_;
  std::vector<std::filesystem::path> places_;
  std::string versions_;  // of their files, when they were last listed
  std::deque<std::vector<Rules>> lists_;
  std::atomic<const std::vector<Rules>*> listed_;
};

}  // namespace arbiter
