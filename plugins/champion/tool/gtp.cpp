#include <algorithm>
#include <array>
#include <chrono>
#include <functional>
#include <map>
#include <ostream>
#include <span>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "champion/notation.hpp"
#include "champion/pace.hpp"
#include "champion/tool/game.hpp"
#include "champion/tool/protocols.hpp"

namespace arbiter::champion {
namespace {

using reversi::Color;
using Words = std::span<const std::string_view>;

constexpr Seconds time_without_clock{1};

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

Color parse_color(std::string_view name) {
  if (name == "b" || name == "black") return Color::Black;
  if (name == "w" || name == "white") return Color::White;
  throw refusal("syntax error");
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

  static void demand(bool holds, const std::string& otherwise) {
    if (!holds) throw refusal(otherwise);
  }

  void clear_board() {
    game_ = Game();
    earlier_.clear();
  }

  // The game with `color` to move. Controllers differ on whether they send passes.
  [[nodiscard]] Game turn_of(Color color) const {
    Game game = game_;
    if (game.now().mover != color && game.now().position.must_pass()) game.play(no_square);
    demand(game.now().mover == color || game.now().position.is_over(), "illegal move: out of turn");
    return game;
  }

  void play(Color color, int square) {
    Game game = turn_of(color);
    if (square == no_square && game.now().position.is_over()) return;
    demand(square == no_square ? game.now().position.must_pass()
                               : game.now().position.legal_moves().contains({square}),
           "illegal move");
    game.play(square);
    earlier_.push_back(std::exchange(game_, game));
  }

  int think(Color color) {
    const Board board = turn_of(color).board();
    int square = no_square;
    if (!board.position().legal_moves().empty()) {
      Limits limits = pace(time_of(color), board.empties());
      limits.depth = thinking_.depth;
      square = engine_.choose(board, limits).best().square;
    }
    reply_ = move_name(square);
    return square;
  }

  void generate_move(Color color) {
    const auto start = std::chrono::steady_clock::now();
    play(color, think(color));
    if (auto& bank = clock_of(color).bank) {
      bank = std::max<Seconds>(*bank - (std::chrono::steady_clock::now() - start), {});
    }
  }

  TimeLeft& clock_of(Color color) { return clocks_[static_cast<int>(color)]; }

  TimeLeft time_of(Color color) {
    TimeLeft time = clock_of(color);
    if (thinking_.move_time) {
      time.for_this_move =
          std::min(time.for_this_move.value_or(Seconds::max()), *thinking_.move_time);
    }
    if (!time.bank && !time.for_this_move) time.for_this_move = time_without_clock;
    return time;
  }

  // `seconds` are for the rest of the game if `stones` is 0, and otherwise for that many moves.
  static TimeLeft time_for(int seconds, int stones) {
    if (stones == 0) return {.bank = Seconds(seconds)};
    return {.for_this_move = Seconds(seconds) / stones};
  }

  void set_time(int main, int period, int stones) {
    const bool unlimited = stones == 0 && (period > 0 || main == 0);
    clocks_.fill(unlimited ? TimeLeft{} : main > 0 ? time_for(main, 0) : time_for(period, stones));
  }

  void undo() {
    demand(!earlier_.empty(), "cannot undo");
    game_ = earlier_.back();
    earlier_.pop_back();
  }

  void final_score() {
    demand(game_.now().position.is_over(), "cannot score");
    const int lead = game_.board().final_discs() * (game_.now().mover == Color::Black ? 1 : -1);
    reply_ = lead == 0 ? "0" : fmt::format("{}+{}", lead > 0 ? 'B' : 'W', std::abs(lead));
  }

  void show_board() {
    const std::string marks = to_string(game_.now());
    reply_ = "\n  a b c d e f g h";
    for (std::size_t row = 0; row < 8; ++row) {
      reply_ += fmt::format("\n{} {}", row + 1, fmt::join(marks.substr(8 * row, 8), " "));
    }
  }

  Engine& engine_;
  Thinking thinking_;
  Game game_;
  std::vector<Game> earlier_;
  std::array<TimeLeft, 2> clocks_;
  std::string reply_;
  std::map<std::string_view, std::function<void(Words)>> commands_{
      {"protocol_version", [this](Words) { reply_ = "2"; }},
      {"name", [this](Words) { reply_ = "Arbiter champion"; }},
      {"version", [this](Words) { reply_ = CHAMPION_VERSION; }},
      {"known_command",
       [this](Words w) { reply_ = fmt::to_string(commands_.contains(word(w, 0))); }},
      {"list_commands", [this](Words) { list_commands(); }},
      {"quit", [](Words) {}},
      {"komi", [](Words) {}},
      {"list_games", [this](Words) { reply_ = "Othello"; }},
      {"set_game",
       [](Words w) { demand(word(w, 0) == "othello" || w[0] == "reversi", "unsupported game"); }},
      {"boardsize", [](Words w) { demand(whole_number(w, 0) == 8, "unacceptable size"); }},
      {"clear_board", [this](Words) { clear_board(); }},
      {"play", [this](Words w) { play(parse_color(word(w, 0)), parse_move(word(w, 1))); }},
      {"genmove", [this](Words w) { generate_move(parse_color(word(w, 0))); }},
      {"reg_genmove", [this](Words w) { think(parse_color(word(w, 0))); }},
      {"undo", [this](Words) { undo(); }},
      {"final_score", [this](Words) { final_score(); }},
      {"showboard", [this](Words) { show_board(); }},
      {"time_settings",
       [this](Words w) { set_time(whole_number(w, 0), whole_number(w, 1), whole_number(w, 2)); }},
      {"time_left",
       [this](Words w) {
         clock_of(parse_color(word(w, 0))) = time_for(whole_number(w, 1), whole_number(w, 2));
       }},
  };
};

}  // namespace

void speak_gtp(Engine& engine, Thinking thinking, std::istream& in, std::ostream& out) {
  GtpSession session(engine, thinking);
  while (const auto line = read_command(in)) {
    const std::string text = lower_case(line->substr(0, line->find('#')));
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
