#include <algorithm>
#include <ostream>
#include <span>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "champion/notation.hpp"
#include "champion/pace.hpp"
#include "champion/tool/game.hpp"
#include "champion/tool/protocols.hpp"
#include "champion/tool/review.hpp"

namespace arbiter::champion {
namespace {

// NBoard sets a depth and no clock, and a search cannot be interrupted, so it needs some end.
constexpr Seconds longest_search{10};

// Solving this many more empty squares takes about as long as a midgame search.
constexpr int endgame_bonus = 6;

std::string nboard_move(int square) {
  return square == no_square ? "PA" : upper_case(move_name(square));
}

// Removes the first word of `text` and returns it.
std::string_view take_word(std::string_view& text) {
  text = trim(text);
  const std::string_view first = text.substr(0, text.find_first_of(white_space));
  text = trim(text.substr(first.size()));
  return first;
}

int positive_number(std::string_view text) {
  const auto number = parse_number<int>(text);
  if (!number || *number < 1) throw Error(Error::Invalid, quote(text) + " is not a number above 0");
  return *number;
}

class NboardSession {
 public:
  NboardSession(Engine& engine, Thinking thinking, std::ostream& out)
      : engine_(engine), thinking_(thinking), depth_(thinking.depth), out_(out) {}

  // The protocol says to ignore what is not understood.
  void obey(std::string_view command, std::string_view rest) {
    if (command == "nboard") say("set myname Champion");
    if (command == "set") set(rest);
    if (command == "move") play(rest);
    if (command == "go") go();
    if (command == "hint") hint(positive_number(rest));
    if (command == "analyze") analyze();
    if (command == "ping") say("pong " + printable(rest));
    if (command == "learn") say("learned");
    // Version 1 sends a move alone.
    if (command.find('/') == 2 || (command.size() == 2 && command != "go")) play(command);
  }

  void say(const std::string& line) { out_ << line << '\n' << std::flush; }

 private:
  void set(std::string_view rest) {
    const std::string_view name = take_word(rest);
    if (name == "depth") depth_ = std::min(positive_number(rest), thinking_.depth);
    if (name == "game") game_ = parse_ggf(rest);
  }

  void play(std::string_view move) { game_.play(parse_move(move.substr(0, move.find('/')))); }

  [[nodiscard]] Limits limits() const {
    const int empties = game_.board().empties();
    Limits limits = pace({.for_this_move = thinking_.move_time.value_or(longest_search)}, empties);
    limits.depth = empties <= depth_ + endgame_bonus ? std::max(empties, depth_) : depth_;
    return limits;
  }

  void go() {
    const Verdict verdict = engine_.choose(game_.board(), limits());
    say(fmt::format("nodestats {} {:.3f}", verdict.nodes, verdict.elapsed.count()));
    say(fmt::format("=== {}/{:.2f}/{:.3f}", nboard_move(verdict.best().square),
                    in_discs(verdict.best().score), verdict.elapsed.count()));
  }

  void hint(std::size_t wanted) {
    say("status Analyzing");
    const Verdict verdict = wanted == 1 ? engine_.choose(game_.board(), limits())
                                        : engine_.analyze(game_.board(), limits());
    const std::string depth = verdict.exact ? "100%" : std::to_string(verdict.reach.depth);
    for (const auto [score, square] :
         std::span(verdict.moves).first(std::min(wanted, verdict.moves.size()))) {
      say(fmt::format("search {} {:.2f} 0 {}", nboard_move(square), in_discs(score), depth));
    }
    say("status");
  }

  void analyze() {
    const Limits each = limits();
    const Score last = engine_.choose(game_.board(), each).best().score;
    const auto moves = review(engine_, game_, each);
    for (std::size_t made = moves.size() + 1; made-- > 0;) {
      const Score score = made == moves.size() ? last : moves[made].best.score;
      say(fmt::format("analysis {} {:.2f}", made, in_discs(score)));
    }
  }

  Engine& engine_;
  Thinking thinking_;
  int depth_;
  std::ostream& out_;
  Game game_;
};

}  // namespace

void speak_nboard(Engine& engine, Thinking thinking, std::istream& in, std::ostream& out) {
  NboardSession session(engine, thinking, out);
  while (const auto line = read_command(in)) {
    std::string_view rest = *line;
    const std::string_view command = take_word(rest);
    if (command == "quit") return;
    try {
      session.obey(command, rest);
    } catch (const Error& error) {
      session.say(std::string("status Error: ") + error.what());
    }
  }
}

}  // namespace arbiter::champion
