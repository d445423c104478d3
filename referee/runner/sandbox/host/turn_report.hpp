#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <arbiter/plugin.h>

namespace arbiter::host {

// What a plugin has reported in one turn. It keeps only as much as fits in a frame beside a move,
// which is more than the referee stores.
class TurnReport {
 public:
  void clear();
  void set_figure(std::string_view name, double value);
  void set_line(std::span<const ArbiterText> moves);

  // As in the line protocol's `@report`. Valid until the next call.
  std::string_view text();

 private:
  std::vector<std::pair<std::string, double>> figures_;
  std::string line_;
  std::string text_;
};

}  // namespace arbiter::host
