#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "files/descriptor.hpp"
#include "games/registry.hpp"
#include "rules/host/protocol.hpp"

namespace arbiter {

// A position, as any host can reach it.
struct GameLine {
  std::uint64_t number = 0;  // its own among all those of the library
  std::vector<std::string> options{};
  std::vector<std::string> moves{};
};

// The processes that run one library of rules. They are started as they are needed, and each serves
// one call at a time. Any thread may use this.
class RulesHosts {
 public:
  static constexpr std::chrono::seconds call_timeout{5};

  // `file` names the library in messages.
  RulesHosts(std::string file, Descriptor sealed_copy);
  RulesHosts(const RulesHosts&) = delete;
  RulesHosts& operator=(const RulesHosts&) = delete;
  ~RulesHosts();

  [[nodiscard]] int sealed_copy() const { return sealed_copy_.get(); }

  // The reply is ARBITER_DONE or ARBITER_REFUSED. Anything else that the rules do throws
  // RulesFailure.
  rules_host::Reply ask(const GameLine& line, rules_host::Request request);

  [[nodiscard]] RulesFailure failure(const std::string& what) const;

  // Ends the processes that have nothing to do.
  void rest();

 private:
  class Process;

  std::unique_ptr<Process> borrow();
  void give_back(std::unique_ptr<Process> process);

  std::string file_;
  Descriptor sealed_copy_;
  std::mutex mutex_;
  std::condition_variable returned_;
  std::vector<std::unique_ptr<Process>> idle_;
  int borrowed_ = 0;
};

}  // namespace arbiter
