// The rules of a game. A State is one position, which lists, plays and draws its moves, and Rules
// describes the game and starts it. <arbiter/rules_library.hpp> makes a library of the two.
//
// A state must depend on nothing but its options and the moves played, since the referee restores a
// game by replaying it: no clock, no global variable, and no chance but that of `draw`.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <arbiter/error.hpp>
#include <arbiter/options.hpp>
#include <arbiter/random.hpp>
#include <arbiter/scene.hpp>
#include <arbiter/seat.hpp>
#include <arbiter/text.hpp>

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
  State& operator=(const State&) = delete;
  virtual ~State() = default;

  // A copy, for players that search. A game without secrets needs it, and Copyable writes it.
  [[nodiscard]] virtual std::unique_ptr<State> clone() const { return nullptr; }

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
  // By default it is the text of the view, and a button for each move.
  [[nodiscard]] virtual scene::Scene scene(Viewer viewer) const;

  // The same with the secrets laid open, for a game that ended in this position, as by resignation.
  [[nodiscard]] virtual scene::Scene open_scene(Viewer viewer) const { return scene(viewer); }

  // The result if the game is over, and otherwise the scores so far that everyone may know.
  [[nodiscard]] virtual Outcome outcome() const = 0;

 protected:
  State(const State&) = default;
};

// A State that is copied by its copy constructor: `class Hex : public Copyable<Hex>`.
template <typename Derived>
class Copyable : public State {
 public:
  [[nodiscard]] std::unique_ptr<State> clone() const override {
    return std::make_unique<Derived>(static_cast<const Derived&>(*this));
  }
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

// Where a game's rules came from. The referee fills it in as it loads them.
struct RulesSource {
  std::string hash{};  // SHA-256 of the library
  std::string path{};  // empty for a game that ships with Arbiter
  // The descriptor of a sealed copy of the library, for players. Null if there is no library.
  std::function<int()> sealed_copy{};
};

struct Rules {
  std::string name;  // lower-case letters, digits and hyphens
  std::string title;
  int version = 1;  // rises when an old record would replay differently
  std::string how_to_play{};
  std::vector<std::string> seats{};  // a name for each
  std::vector<GameOption> options{};
  std::vector<Role> roles{};   // the first is the default; by default, one for each seat
  OptionMap people_options{};  // added to a role's when every seat is a person's
  bool has_chance = false;
  bool has_secrets = false;
  std::string default_openings{};  // for matches, as --openings takes it; empty for none

  // Players, each as NAME[:key=value,...]. A game without secrets that names none gets mcts.
  std::string easy{};
  std::string medium{};
  std::string hard{};
  std::string variant_hard{};         // in variants, if `hard` does not play them
  std::vector<std::string> levels{};  // the adaptive opponent's, weakest first; may be empty
  // One with the analysis extension, whose scores do not depend on time. May be empty.
  std::string analyst{};
  std::string unit = "points";  // what the scores count

  // "othello" if the standard game's moves, positions and results are Othello's, so that Othello's
  // files and engines fit it. Otherwise empty.
  std::string notation{};

  // Reads every option, all of which are present.
  std::function<std::unique_ptr<State>(Options& options)> start{};

  RulesSource source{};
};

// What `apply` throws.
inline Error illegal_move(const std::string& reason) { return {Error::Invalid, reason}; }

// The legal move that `text` spells, whatever its case and the white space around it. Throws as
// `apply` must if there is none.
inline std::string listed_move(const State& state, std::string_view text) {
  const std::string wanted = lower_case(trim(text));
  for (std::string& move : state.legal_moves()) {
    if (move.size() == wanted.size() && lower_case(move) == wanted) return std::move(move);
  }
  throw illegal_move(quote(text) + " is not a legal move");
}

constexpr Seat other(Seat seat) { return {1 - seat.index}; }

// Two seats' scores. Once the game is over, the higher one wins.
inline Outcome higher_wins(int first, int second, bool over) {
  Outcome outcome{{static_cast<double>(first), static_cast<double>(second)}};
  if (over && first != second) outcome.winner = Seat{first > second ? 0 : 1};
  return outcome;
}

inline bool is_to_move(const State& state, Viewer viewer) {
  const Mover mover = state.mover();
  return mover.kind == Mover::Player && viewer == mover.seat;
}

inline scene::Scene State::scene(Viewer viewer) const {
  const std::string text = view(viewer);
  scene::Table position{.headings = {"Position"}};
  for (const std::string_view word : split(text)) position.rows.push_back({{std::string(word)}});
  scene::Scene result{.panels = {{"", std::move(position)}}};
  result.tallies.resize(outcome().scores.size());
  if (!is_to_move(*this, viewer)) return result;
  scene::Buttons buttons;
  for (const std::string& move : legal_moves()) buttons.choices.push_back({move, move});
  result.panels.push_back({"", std::move(buttons)});
  result.prompt = "Choose a move";
  return result;
}

}  // namespace arbiter
