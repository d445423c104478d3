#pragma once

#include <iosfwd>
#include <optional>

#include "champion/engine.hpp"

// Each answers commands until "quit" or the end of the input. No search exceeds the given limits.
namespace arbiter::champion {

struct Thinking {
  int depth = 60;
  std::optional<Seconds> move_time{};
  std::ostream* remarks = nullptr;  // for a line on each search, for which GTP has no place
};

void speak_gtp(Engine& engine, Thinking thinking, std::istream& in, std::ostream& out);
void speak_nboard(Engine& engine, Thinking thinking, std::istream& in, std::ostream& out);

}  // namespace arbiter::champion
