// What a client may say to a server.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "api/endpoint.hpp"
#include "course/game.hpp"

namespace arbiter::course {

enum class Dialect : std::uint8_t { Of2010, Of2013 };

enum class Mode : std::uint8_t { LocalAi, WaitHuman, RemoteAi };

// How a move is spelled: "d3", "D3", "d 3" or "D 3".
struct MoveStyle {
  bool upper_case = false;
  bool spaced = false;
};

struct Command {
  enum Kind : std::uint8_t {
    Unknown,
    Blank,  // nothing but padding or a comment
    Acknowledge,
    Move,
    ChooseMode,
    ChooseColor,
    ChooseDifficulty,
    DisplayOn,
    DisplayOff,
    DisplayToggle,
    Abort,
    Undo,
    Redo,
    Help,
    ListPlugins,
    ChooseOpponent,
    GiveName,
    ClaimName,
    GiveKey,
  };

  Kind kind = Unknown;
  Dialect dialect = Dialect::Of2010;  // of a mode or a display command
  Mode mode = Mode::LocalAi;
  MoveStyle style{};  // upper case if the first word has no small letter
  Square square{};
  std::string difficulty{};         // in lower case; a mode may have one too
  std::string remote_difficulty{};  // for AI-AI
  Endpoint remote{};
  std::string name{};  // printable: a person's, a name's key, or a plugin's with its options
};

inline constexpr std::string_view adaptive_difficulty = "adaptive";

// Any bytes will do: what is not a command is Command::Unknown.
Command parse_command(std::string_view line);

// The part of a line before its comment, without padding.
std::string_view without_comment(std::string_view line);

// The part after the semicolon, made printable.
std::optional<std::string> comment_in(std::string_view line);

// A square as one word, or as a column and a row.
std::optional<Square> parse_square(std::span<const std::string_view> words);
std::string spell(Square square, MoveStyle style);

// "local-AI", "wait-human" or "local-vs-remote-AI"
std::string mode_word(Mode mode);

}  // namespace arbiter::course
