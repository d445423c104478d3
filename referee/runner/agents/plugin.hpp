#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "agents/host_process.hpp"
#include "agents/player.hpp"

namespace arbiter {

// One version of a plugin's file, and what trying it has shown. Any thread may use it.
class Plugin {
 public:
  Plugin(std::filesystem::path path, const HostSettings& host_settings);

  // Loads it in a host, the first time. Throws an Error about `subject` if that fails.
  const PluginFacts& facts(const std::string& subject);

  // Throws an Error about `subject` unless it plays the game and accepts the options.
  PlayerHandle player(PlayerFacts names, const OptionMap& options, const SeatAssignment& assignment,
                      const std::string& subject);

 private:
  void load();
  void try_once(const OptionMap& options, const SeatAssignment& assignment,
                const std::string& subject);

  std::filesystem::path path_;
  HostSettings host_settings_;
  std::mutex mutex_;
  std::shared_ptr<const Library> library_;
  std::optional<Fault> fault_;
  PluginFacts facts_;
  std::set<std::tuple<std::string, OptionMap, OptionMap>> accepted_;
};

// The newest version of each file that has been asked for.
class PluginCache {
 public:
  explicit PluginCache(const HostSettings& host_settings) : host_settings_(host_settings) {}

  std::shared_ptr<Plugin> at(const std::filesystem::path& path);

 private:
  struct Entry {
    std::string version;
    std::shared_ptr<Plugin> plugin;
  };

  HostSettings host_settings_;
  std::mutex mutex_;
  std::map<std::filesystem::path, Entry> entries_;
};

const std::filesystem::path& shipped_plugins();

}  // namespace arbiter
