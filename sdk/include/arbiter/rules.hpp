// What the referee needs of a game.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <arbiter/options.hpp>
#include <arbiter/random.hpp>
#include <arbiter/scene.hpp>
#include <arbiter/seat.hpp>

namespace arbiter {

// Who moves next.
struct Mover {
  enum Kind {
    Player,  // `seat` chooses
    Forced,  // the referee plays `seat`'s one legal move, such as a pass
    Chance,  // the referee draws
    Nobody,  // the game is over
  };

  Kind kind = Nobody;
  Seat seat{};
};

// A move or a draw as it goes into the record.
struct Played {
  std::string text;  // the one standard spelling: printable ASCII, with no white space
  // If set, all that other viewers see until the game ends. Only the mover sees `text`.
  std::optional<std::string> cover{};
};

struct Outcome {
  std::vector<double> scores;    // for each seat, in the game's own points; more is better
  std::optional<Seat> winner{};  // empty for a draw, and where a lone seat did not win
};

// A position, with all its secrets.
class State {
 public:
  State() = default;
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  virtual ~State() = default;

  [[nodiscard]] virtual Mover mover() const = 0;

  // For the seat that moves, in standard spelling. They give away nothing hidden from that seat.
  [[nodiscard]] virtual std::vector<std::string> legal_moves() const = 0;

  // The text of a draw, for `apply`, when chance moves. The nth draw of a game gets a generator
  // that depends on the seed and on n alone, so two games get the same deals however they go.
  [[nodiscard]] virtual std::string draw(Random& /*random*/) const { return {}; }

  // Plays a move or a draw, in any spelling that a person might type. Throws Error::Invalid with
  // the reason, and changes nothing, if it is not legal. Not called once the game is over.
  virtual Played apply(std::string_view move) = 0;

  // What `viewer` may know, as text for programs. Its format is part of the plugin ABI.
  [[nodiscard]] virtual std::string view(Viewer viewer) const = 0;

  // What `viewer` may know, for people. It offers moves only to the seat that moves.
  [[nodiscard]] virtual scene::Scene scene(Viewer viewer) const = 0;

  // The same with the secrets laid open, for a game that ended in this position, as by resignation.
  [[nodiscard]] virtual scene::Scene open_scene(Viewer viewer) const { return scene(viewer); }

  // The result if the game is over, and otherwise the scores so far that everyone may know.
  [[nodiscard]] virtual Outcome outcome() const = 0;
};

struct GameOption {
  std::string key;
  std::string fallback;
  std::string help;
  // Any other value than the fallback makes a variant of the game, which only players that say so
  // can play. At its fallback the option is left out of records, and players are not told of it.
  bool variant = false;
};

// A part that a person can ask to play: a seat, and the options that go with it.
struct Role {
  std::string name;
  Seat seat;
  OptionMap options{};
};

struct Rules {
  std::string name;
  std::string title;
  int version = 1;  // rises when an old record would replay differently
  std::string how_to_play{};
  std::vector<std::string> seats{};  // a name for each
  std::vector<GameOption> options{};
  std::vector<Role> roles{};   // the first is the default
  OptionMap people_options{};  // added to a role's when every seat is a person's
  bool has_chance = false;
  bool has_secrets = false;
  std::string default_openings{};  // for matches, as --openings takes it; empty for none

  // Players, each as NAME[:key=value,...].
  std::string easy{};
  std::string medium{};
  std::string hard{};
  std::string variant_hard{};         // in variants, if `hard` does not play them
  std::vector<std::string> levels{};  // the adaptive opponent's, weakest first; may be empty
  // One with the analysis extension, whose scores do not depend on time. May be empty.
  std::string analyst{};
  std::string unit = "points";  // what the scores count

  // Reads every option, all of which are present.
  std::unique_ptr<State> (*start)(Options& options) = nullptr;
};

}  // namespace arbiter
