// From a file to complete Rules.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include <arbiter/rules.hpp>

namespace arbiter {

class RulesHosts;

// Every game of this installation, loaded into this process. Those in `order` come first, and the
// rest follow by name.
std::vector<Rules> load_shipped_rules(const std::vector<std::string>& order);

// Throws an Error that names the file.
std::string read_rules_file(const std::filesystem::path& file);

struct HostedLibrary {
  Rules rules;
  std::shared_ptr<RulesHosts> hosts;
};

// An operator's library, from the `content` of its file. Throws an Error that names the file.
HostedLibrary host_library(const std::filesystem::path& file, const std::string& content);

}  // namespace arbiter
