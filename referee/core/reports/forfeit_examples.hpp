#pragma once

#include <map>
#include <string>
#include <vector>

#include <arbiter/v1/record.pb.h>

#include "games/registry.hpp"

namespace arbiter::reports {

// Keeps each entry's first few forfeits of each kind, as its author may see them: with a replay
// command that names the author's own build, and with no path or command of the referee's machine.
class ForfeitExamples {
 public:
  static constexpr int of_a_kind = 5;

  // Ignores a game that is no forfeit.
  void add(const v1::GameRecord& record);

  [[nodiscard]] const std::vector<v1::GameRecord>& of(const std::string& entry) {
    return examples_[entry];
  }

  // Each in full, after an empty line.
  std::string describe(const RulesRegistry& registry, const std::string& entry);

 private:
  std::map<std::string, std::vector<v1::GameRecord>> examples_;
};

}  // namespace arbiter::reports
