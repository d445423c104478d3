#pragma once

#include <string>
#include <vector>

#include <arbiter/rules.hpp>
#include <arbiter/v1/record.pb.h>

namespace CLI {
class App;
}

namespace arbiter::cli {

// The game, the clock and the course interface.
struct GameFlags {
  std::string game;
  std::vector<std::string> settings;
  std::string bank;
  std::string move_time;
  std::string interface;
  const Rules* learned = nullptr;  // what a referee means by `game`, if it has been asked

  void add_to(CLI::App& command);

  // Each throws Error::Invalid.
  [[nodiscard]] const Rules& rules() const;
  [[nodiscard]] OptionMap options() const;      // defaults included
  [[nodiscard]] v1::TimeControl clock() const;  // by default the interface's
  // As the user wrote it, with the interface added if it is a path.
  [[nodiscard]] std::string player(const std::string& text) const;
};

}  // namespace arbiter::cli
