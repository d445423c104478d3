#pragma once

#include <optional>
#include <set>
#include <string>

#include "time/clock.hpp"

namespace arbiter::cli {

// All that a long command says on standard error. On a terminal its progress is a bar that is drawn
// again and again, and elsewhere a line every ten seconds.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  // With a `total` of 0 there is no telling how far along it is.
  void show(int done, int total, const std::string& unit, const std::string& detail = {});
  void say(const std::string& lines);
  void warn_once(const std::string& warning);
  void clear();

 private:
  [[nodiscard]] std::string time_left(int done, int total) const;

  bool terminal_;
  bool drawn_ = false;
  Instant last_line_ = now();
  // The pace is measured from the first showing of each unit.
  std::string unit_;
  Instant start_;
  int done_at_start_ = 0;
  std::set<std::string> warnings_;
};

}  // namespace arbiter::cli
