// What a server may say to a client.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "course/game.hpp"

namespace arbiter::course {

struct ServerLine {
  // In lower case: "welcome", "ok", "illegal", "white", "black", or a move. A move may be off the
  // board, as z9 is.
  std::vector<std::string> words{};
  // If there are no such words: the text before any comment, and the square that it ends in, as in
  // "AI plays at e6".
  std::string other_text{};
  std::optional<Square> last_square{};
  // Printable, and without its semicolon.
  std::optional<std::string> comment{};
};

// Any bytes will do.
ServerLine parse_server_line(std::string_view line);

bool looks_like_move(std::string_view word);

}  // namespace arbiter::course
