// What passes between a session, which speaks the protocol, and its dispatcher, which speaks gRPC.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <arbiter/error.hpp>

#include "api/endpoint.hpp"
#include "course/game.hpp"

namespace arbiter::gateway {

using course::Color;
using course::Square;

// The AI that the client has asked for.
struct Opponent {
  std::string name = "medium";  // a difficulty, or a plugin with its options
  bool is_plugin = false;
};

enum class Leaving : std::uint8_t {
  Abort,       // no winner before one's first move, and after it a resignation
  Resign,      // at any time
  Suspend,     // a casual game, which can then be resumed
  Disconnect,  // no request is sent, so the referee holds the seat for a while
};

// Every request except Leave gets one Reply. While it waits for that, a session sends only Leave.
struct Request {
  enum Kind : std::uint8_t {
    PlayAi,           // with `opponent`, `name`, and the client as `color`, who starts
    WaitHuman,        // with `name`
    Dial,             // `remote`, asking it for `remote_difficulty`
    StartRemoteGame,  // `opponent` against the server that was dialled
    Move,             // `square`
    Undo,
    Redo,
    ListPlugins,
    GetStanding,  // of `name`
    ClaimName,    // `name`
    Leave,        // by `leaving`
  };

  Kind kind;
  Opponent opponent{};
  std::string name{};
  std::string name_key{};
  Color color = Color::White;
  Square square{};
  Endpoint remote{};
  std::string remote_difficulty{};
  Leaving leaving = Leaving::Abort;
};

// A named person's record, in sentences.
struct Standing {
  std::string summary;
  std::string last_effect{};
  std::string outlook{};
  bool needs_key = false;
};

struct PluginEntry {
  std::string name;
  std::string description{};
};

// For a move, an undo or a redo, it comes after a Snapshot that shows it.
struct Reply {
  std::optional<Error> error{};
  Color color = Color::White;  // for Dial: our AI's
  Standing standing{};
  std::vector<PluginEntry> plugins{};
};

struct Ending {
  enum Kind : std::uint8_t {
    Finished,
    Resigned,
    Timeout,
    Illegal,
    Crash,
    Aborted,
    Void,
    Suspended
  };

  Kind kind = Finished;
  std::optional<Color> winner{};
  std::string detail{};  // a sentence, or empty
};

// A game that has started, as the referee has it.
struct Snapshot {
  course::Game game{};
  Color color = Color::White;  // of the seat that the gateway holds
  bool our_turn = false;
  std::optional<Ending> ending{};

  [[nodiscard]] Snapshot mirrored() const {
    Snapshot mirror{game.mirrored(), opposite(color), our_turn, ending};
    if (mirror.ending && mirror.ending->winner) {
      mirror.ending->winner = opposite(*mirror.ending->winner);
    }
    return mirror;
  }
};

}  // namespace arbiter::gateway
