#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <deque>
#include <functional>
#include <map>
#include <ostream>
#include <span>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "champion/notation.hpp"
#include "champion/pace.hpp"
#include "champion/tool/command_reader.hpp"
#include "champion/tool/game.hpp"
#include "champion/tool/gtp_clock.hpp"
#include "champion/tool/protocols.hpp"

namespace arbiter::champion {
namespace {

using reversi::Color;
using Words = std::span<const std::string_view>;

constexpr Seconds time_without_clock{1};

// More than any game has moves, but a side that cannot move may pass without end.
constexpr std::size_t max_undos = 1000;

Error refusal(const std::string& reason) { return {Error::Invalid, reason}; }

std::string_view word(Words words, std::size_t index) {
  if (index >= words.size()) throw refusal("syntax error");
  return words[index];
}

int whole_number(Words words, std::size_t index) {
  const auto number = parse_number<int>(word(words, index));
  if (!number || *number < 0) throw refusal("syntax error");
  return *number;
}

// GTP has whole seconds, but a referee may need to tell of less than one.
Seconds seconds(Words words, std::size_t index) {
  const auto number = parse_number<double>(word(words, index));
  if (!number || std::isnan(*number) || *number < 0 || *number > 1e9) throw refusal("syntax error");
  return Seconds(*number);
}

Color parse_color(std::string_view name) {
  if (name == "b" || name == "black") return Color::Black;
  if (name == "w" || name == "white") return Color::White;
  throw refusal("syntax error");
}

// Without its comment, and without control characters other than tabs.
std::string preprocessed(std::string_view line) {
  std::string text = lower_case(line.substr(0, line.find('#')));
  std::erase_if(text, [](unsigned char c) { return (c < ' ' && c != '\t') || c == 0x7f; });
  return text;
}

class GtpSession {
 public:
  GtpSession(Engine& engine, Thinking thinking) : engine_(engine), thinking_(thinking) {}

  std::string answer(Words words) {
    const auto command = commands_.find(word(words, 0));
    if (command == commands_.end()) throw refusal("unknown command");
    reply_.clear();
    command->second(words.subspan(1));
    return reply_;
  }

 private:
  void list_commands() {
    for (const auto& [name, command] : commands_) {
      reply_.append(reply_.empty() ? "" : "\n").append(name);
    }
  }

  static void require_that(bool holds, const std::string& otherwise) {
    if (!holds) throw refusal(otherwise);
  }

  void clear_board() {
    board_ = {};
    earlier_.clear();
    clocks_.fill(full_clock_);
  }

  // GTP has no turns: either colour may move at any time, so a forced pass may be left out.
  [[nodiscard]] reversi::Board turn_of(Color color) const {
    return board_.mover == color ? board_ : board_.pass();
  }

  void play(Color color, int square) {
    const reversi::Board board = turn_of(color);
    const reversi::Squares moves = board.position.legal_moves();
    require_that(square == no_square ? moves.empty() : moves.contains({square}), "illegal move");
    if (earlier_.size() == max_undos) earlier_.pop_front();
    earlier_.push_back(board_);
    board_ = square == no_square ? board.pass() : board.play({square});
  }

  void remark_on(Board board, const Verdict& verdict) const {
    std::string line = fmt::format("depth {} nodes {} score {:+.2f} pv", verdict.reach.depth,
                                   verdict.nodes, in_discs(verdict.best().score));
    for (const int square : engine_.line(board, verdict)) line += ' ' + move_name(square);
    *thinking_.remarks << line + '\n' << std::flush;
  }

  int think(Color color) {
    const Board board = Board::of(turn_of(color).position);
    int square = no_square;
    if (!board.position().legal_moves().empty()) {
      Limits limits = pace(time_of(color, board.empties()), board.empties());
      limits.depth = thinking_.depth;
      const Verdict verdict = engine_.choose(board, limits);
      square = verdict.best().square;
      if (thinking_.remarks != nullptr) remark_on(board, verdict);
    }
    reply_ = move_name(square);
    return square;
  }

  void generate_move(Color color) {
    const auto start = std::chrono::steady_clock::now();
    play(color, think(color));
    clock_of(color).spend(std::chrono::steady_clock::now() - start);
  }

  GtpClock& clock_of(Color color) { return clocks_[static_cast<int>(color)]; }

  TimeLeft time_of(Color color, int empties) {
    TimeLeft time = clock_of(color).time_left(empties);
    if (thinking_.move_time) {
      time.for_this_move =
          std::min(time.for_this_move.value_or(Seconds::max()), *thinking_.move_time);
    }
    if (!time.bank && !time.for_this_move) time.for_this_move = time_without_clock;
    return time;
  }

  void set_time(Words words) {
    full_clock_ = {seconds(words, 0), seconds(words, 1), whole_number(words, 2)};
    clocks_.fill(full_clock_);
  }

  void undo() {
    require_that(!earlier_.empty(), "cannot undo");
    board_ = earlier_.back();
    earlier_.pop_back();
  }

  void final_score() {
    require_that(board_.position.is_over(), "cannot score");
    const int lead = turn_of(Color::Black).position.final_lead();
    reply_ = lead == 0 ? "0" : fmt::format("{}+{}", lead > 0 ? 'B' : 'W', std::abs(lead));
  }

  void show_board() {
    const std::string marks = to_string(board_);
    reply_ = "\n  a b c d e f g h";
    for (std::size_t row = 0; row < 8; ++row) {
      reply_ += fmt::format("\n{} {}", row + 1, fmt::join(marks.substr(8 * row, 8), " "));
    }
  }

  Engine& engine_;
  Thinking thinking_;
  reversi::Board board_;
  std::deque<reversi::Board> earlier_;
  GtpClock full_clock_;
  std::array<GtpClock, 2> clocks_;
  std::string reply_;
  std::map<std::string_view, std::function<void(Words)>> commands_{
      {"protocol_version", [this](Words) { reply_ = "2"; }},
      {"name", [this](Words) { reply_ = "Arbiter champion"; }},
      {"version", [this](Words) { reply_ = CHAMPION_VERSION; }},
      {"known_command",
       [this](Words w) { reply_ = fmt::to_string(commands_.contains(word(w, 0))); }},
      {"list_commands", [this](Words) { list_commands(); }},
      {"quit", [](Words) {}},
      {"komi",
       [](Words w) { require_that(parse_number<double>(word(w, 0)).has_value(), "syntax error"); }},
      {"list_games", [this](Words) { reply_ = "Othello"; }},
      {"set_game",
       [](Words w) {
         require_that(word(w, 0) == "othello" || w[0] == "reversi", "unsupported game");
       }},
      {"boardsize", [](Words w) { require_that(whole_number(w, 0) == 8, "unacceptable size"); }},
      {"clear_board", [this](Words) { clear_board(); }},
      {"play", [this](Words w) { play(parse_color(word(w, 0)), parse_move(word(w, 1))); }},
      {"genmove", [this](Words w) { generate_move(parse_color(word(w, 0))); }},
      {"reg_genmove", [this](Words w) { think(parse_color(word(w, 0))); }},
      {"undo", [this](Words) { undo(); }},
      {"final_score", [this](Words) { final_score(); }},
      {"showboard", [this](Words) { show_board(); }},
      {"time_settings", [this](Words w) { set_time(w); }},
      {"time_left",
       [this](Words w) {
         clock_of(parse_color(word(w, 0))).correct(seconds(w, 1), whole_number(w, 2));
       }},
  };
};

}  // namespace

void speak_gtp(Engine& engine, Thinking thinking, std::istream& in, std::ostream& out) {
  GtpSession session(engine, thinking);
  CommandReader commands(in);
  while (const auto line = commands.next()) {
    const std::string text = preprocessed(*line);
    const std::vector<std::string_view> words = split(text);
    if (words.empty()) continue;
    const std::string_view id = parse_number<unsigned>(words[0]) ? words[0] : "";
    const Words command = Words(words).subspan(id.empty() ? 0 : 1);
    try {
      const std::string reply = session.answer(command);
      out << '=' << id << ' ' << reply << "\n\n" << std::flush;
      if (command[0] == "quit") return;
    } catch (const Error& error) {
      out << '?' << id << ' ' << error.what() << "\n\n" << std::flush;
    }
  }
}

}  // namespace arbiter::champion
