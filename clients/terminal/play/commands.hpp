// What a person may say during a game, on a screen or in lines.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace arbiter::play {

class GameSession;

struct Reply {
  enum Kind { Done, Refused, Hint, Help, Quit };

  Kind kind = Done;
  std::string text{};  // for the person; may be empty
  std::string move{};  // for Hint
};

// Carries out a command. Anything else is a move.
Reply execute(GameSession& session, std::string_view line);

// The rules in short, and the commands.
std::vector<std::string> help_lines(const GameSession& session);

}  // namespace arbiter::play
