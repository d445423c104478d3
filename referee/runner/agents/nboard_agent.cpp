// The protocol of the NBoard program, which gives an engine the whole game before each move.
#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "agents/engine_agent.hpp"
#include "agents/engine_reports.hpp"
#include "game/time_control.hpp"
#include "log/log.hpp"
#include "notation/positions.hpp"

namespace arbiter {
namespace {

// GGF's minutes:seconds.
std::string ggf_time(Duration time) {
  const auto seconds = std::max<std::int64_t>(time / std::chrono::seconds(1), 1);
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

// All the time that the engine can use in the rest of the game, which is what TI means.
Duration time_for_game(const Question& question) {
  const Budget& budget = question.budget;
  const int moves = own_moves_left(question);
  const Duration in_bank =
      budget.bank ? *budget.bank + budget.increment * (moves - 1) : longest_time;
  if (budget.move_limit) return std::min(in_bank, *budget.move_limit * moves);
  return budget.bank ? in_bank : std::chrono::hours(1);
}

class NBoardAgent final : public EngineAgent {
 public:
  NBoardAgent(EngineSettings settings, int version, int depth)
      : EngineAgent(std::move(settings)), version_(version), depth_(depth) {}

 private:
  std::optional<Fault> greet(Waiter& waiter) override {
    return tell(fmt::format("nboard {}\nset depth {}\n", version_, depth_), waiter);
  }

  std::optional<Fault> begin_game(Waiter& /*waiter*/) override { return std::nullopt; }

  // The protocol cannot limit one move, and many engines ignore the clock and search to their
  // depth. A ping ends the search of either kind. One that keeps its own time seldom needs twice
  // its share of the bank, so it is left alone until then.
  Answer choose(const Question& question, Waiter& waiter) override {
    const std::string depth =
        std::exchange(depth_was_lowered_, false) ? fmt::format("set depth {}\n", depth_) : "";
    if (auto fault = tell(fmt::format("{}set game {}\n", depth, ggf(question)), waiter)) {
      return {.fault = fault};
    }
    const int ping = ++pings_;
    std::optional<std::string> move;
    NBoardReport thinking;
    const auto until_move = [&](std::string_view line) {
      add_to_log(line);
      thinking.take_line(line);
      if (is_nboard_pong(line, ping)) ask_for_any_move();
      move = parse_nboard_move(line);
      return move.has_value();
    };
    const LineProcess::Interruption stop{time_until_interruption(question, 2),
                                         fmt::format("ping {}\n", ping)};
    Answer answer =
        process().converse("go\n", question.budget.allowance(), waiter, until_move, stop);
    answer.move = move.value_or("");
    answer.report = thinking.for_move(answer.move, question.view);
    return answer;
  }

  // The protocol lets an engine that is pinged drop its search without a move.
  void ask_for_any_move() {
    log_warning(
        "an NBoard engine gave no move when its time was up, so it moves at depth 1; "
        "give it a depth that fits the clock");
    depth_was_lowered_ = true;
    process().send("set depth 1\ngo\n");
  }

  // An engine acknowledges only `ping`, so one follows the lines to learn that they were read.
  std::optional<Fault> tell(const std::string& lines, Waiter& waiter) {
    const int ping = ++pings_;
    const auto until_pong = [&](std::string_view line) {
      if (is_nboard_pong(line, ping)) return true;
      if (!is_nboard_pong(line, ping - 1)) add_to_log(line);
      return false;
    };
    return process()
        .converse(fmt::format("{}ping {}\n", lines, ping), startup(), waiter, until_pong)
        .fault;
  }

  // The moves carry no times, so the clock at the start is also the clock now.
  [[nodiscard]] std::string ggf(const Question& question) const {
    std::string game =
        fmt::format("(;GM[Othello]PC[Arbiter]PB[Black]PW[White]RE[?]TI[{}]TY[8]BO[{}]",
                    ggf_time(time_for_game(question)), notation::ggs_board(start_board()));
    for (std::size_t index = 0; index < question.history.size(); ++index) {
      const std::string& move = question.history[index];
      game += fmt::format("{}[{}]", is_blacks(index) ? 'B' : 'W',
                          move == "pass" ? "PA" : upper_case(move));
    }
    return game + ";)";
  }

  int version_;
  int depth_;
  int pings_ = 0;
  bool depth_was_lowered_ = false;
};

}  // namespace

AgentMaker nboard_agents(const EngineSettings& settings, Options& options) {
  const int version = options.integer("version", 2, 1, 2);
  const int depth = options.integer("depth", 8, 1, 60);
  return [=] { return std::make_unique<NBoardAgent>(settings, version, depth); };
}

}  // namespace arbiter
