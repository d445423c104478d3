#include <algorithm>
#include <chrono>
#include <ostream>
#include <span>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "champion/notation.hpp"
#include "champion/pace.hpp"
#include "champion/tool/command_reader.hpp"
#include "champion/tool/ggf.hpp"
#include "champion/tool/protocols.hpp"

namespace arbiter::champion {
namespace {

// NBoard may set a depth that no search would ever reach.
constexpr Seconds max_unclocked_search{10};

// Polling the input is a system call, which a search cannot afford at every reading of its
// clock.
constexpr std::chrono::milliseconds poll_interval{5};

// Solving this many more empty squares takes about as long as a midgame search.
constexpr int endgame_bonus = 6;

std::string nboard_move(int square) {
  return square == no_square ? "PA" : upper_case(move_name(square));
}

// Version 1 sends a move with no command before it.
bool is_bare_move(std::string_view word) {
  const std::string_view move = word.substr(0, word.find('/'));
  return reversi::Square::parse(move) || upper_case(move) == "PA";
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
  NboardSession(Engine& engine, Thinking thinking, std::istream& in, std::ostream& out)
      : engine_(engine), thinking_(thinking), depth_(thinking.depth), commands_(in), out_(out) {}

  void run() {
    while (const auto line = commands_.next()) {
      std::string_view rest = *line;
      const std::string_view command = take_word(rest);
      if (command == "quit") return;
      try {
        obey(command, rest);
      } catch (const Error& error) {
        say(std::string("status Error: ") + error.what());
      }
    }
  }

 private:
  // The protocol says to ignore what is not understood.
  void obey(std::string_view command, std::string_view rest) {
    if (command == "nboard") say("set myname Champion");
    if (command == "set") set(rest);
    if (command == "move") game_.play(rest);
    if (command == "go") go();
    if (command == "hint") hint(positive_number(rest));
    if (command == "analyze") analyze();
    if (command == "ping") say("pong " + printable(rest));
    if (command == "learn") say("learned");
    if (is_bare_move(command)) game_.play(command);
  }

  void say(const std::string& line) { out_ << line << '\n' << std::flush; }

  void set(std::string_view rest) {
    const std::string_view name = take_word(rest);
    if (name == "depth") depth_ = std::min(positive_number(rest), thinking_.depth);
    if (name == "game") game_ = GgfGame::parse(rest);
  }

  bool is_pinged() { return commands_.has_waiting("ping"); }

  Limits limits_for(Board board, TimeLeft time = {}) {
    const int empties = board.empties();
    time.for_this_move = thinking_.move_time;
    if (!time.for_this_move && !time.bank) time.for_this_move = max_unclocked_search;
    Limits limits = pace(time, empties);
    limits.depth = empties <= depth_ + endgame_bonus ? std::max(empties, depth_) : depth_;
    limits.should_stop = [this, next_poll = std::chrono::steady_clock::time_point{}]() mutable {
      const auto now = std::chrono::steady_clock::now();
      if (now < next_poll) return false;
      next_poll = now + poll_interval;
      return is_pinged();
    };
    return limits;
  }

  void say_nodes(const Verdict& verdict) {
    say(fmt::format("nodestats {} {:.3f}", verdict.nodes, verdict.elapsed.count()));
  }

  void say_search(const std::string& line, Score score, const Verdict& verdict) {
    const std::string depth = verdict.exact ? "100%" : std::to_string(verdict.reach.depth);
    say(fmt::format("search {} {:.2f} 0 {}", line, in_discs(score), depth));
  }

  void say_best_moves(const Verdict& verdict, std::size_t wanted) {
    for (const auto [score, square] :
         std::span(verdict.moves).first(std::min(wanted, verdict.moves.size()))) {
      say_search(nboard_move(square), score, verdict);
    }
  }

  void go() {
    const Board board = game_.game().board();
    const Verdict verdict = engine_.choose(board, limits_for(board, game_.time_left()));
    std::string line;
    for (const int square : engine_.line(board, verdict)) line += nboard_move(square);
    say_search(line, verdict.best().score, verdict);
    say_nodes(verdict);
    say(fmt::format("=== {}/{:.2f}/{:.3f}", nboard_move(verdict.best().square),
                    in_discs(verdict.best().score), verdict.elapsed.count()));
  }

  void hint(std::size_t wanted) {
    say("status Analyzing");
    const Board board = game_.game().board();
    bool has_answered = false;
    Limits limits = limits_for(board);
    limits.on_progress = [&](const Verdict& verdict) {
      say_best_moves(verdict, wanted);
      has_answered = true;
    };
    const Verdict verdict =
        wanted == 1 ? engine_.choose(board, limits) : engine_.analyze(board, limits);
    if (!has_answered) say_best_moves(verdict, wanted);
    say_nodes(verdict);
    say("status");
  }

  // Backwards, so that what is learned of later positions helps with earlier ones.
  void analyze() {
    const Game& game = game_.game();
    for (std::size_t made = game.plies().size() + 1; made-- > 0;) {
      const Board board = made == game.plies().size()
                              ? game.board()
                              : Board::of(game.plies()[made].before.position);
      const Score score = engine_.choose(board, limits_for(board)).best().score;
      if (is_pinged()) return;
      say(fmt::format("analysis {} {:.2f}", made, in_discs(score)));
    }
  }

  Engine& engine_;
  Thinking thinking_;
  int depth_;
  CommandReader commands_;
  std::ostream& out_;
  GgfGame game_;
};

}  // namespace

void speak_nboard(Engine& engine, Thinking thinking, std::istream& in, std::ostream& out) {
  NboardSession(engine, thinking, in, out).run();
}

}  // namespace arbiter::champion
