// The protocol of the NBoard program, which gives an engine the whole game before each move.
#include <algorithm>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "agents/engine_agent.hpp"

namespace arbiter {
namespace {

// GGF's minutes:seconds.
std::string ggf_time(Duration time) {
  const auto seconds = std::max<std::int64_t>(time / std::chrono::seconds(1), 1);
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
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

  Answer choose(const Question& question, Waiter& waiter) override {
    if (auto fault = tell("set game " + ggf(question) + '\n', waiter)) return {.fault = fault};
    std::optional<std::string> move;
    Answer answer = converse("go\n", question.budget.allowance(), waiter, [&](auto line) {
      note(line);
      move = parse_nboard_move(line);
      return move.has_value();
    });
    answer.move = move.value_or("");
    return answer;
  }

  // Nothing but a ping is acknowledged.
  std::optional<Fault> tell(const std::string& lines, Waiter& waiter) {
    const int ping = ++pings_;
    const auto until_pong = [&](std::string_view line) {
      if (is_nboard_pong(line, ping)) return true;
      note(line);
      return false;
    };
    return converse(fmt::format("{}ping {}\n", lines, ping), startup(), waiter, until_pong).fault;
  }

  // Its clock is what the engine has for this move, and its moves took no time.
  [[nodiscard]] std::string ggf(const Question& question) const {
    std::string game = fmt::format(
        "(;GM[Othello]PC[Arbiter]PB[Black]PW[White]RE[?]TI[{0}]TY[8]BO[8 {1}O*------*O{1} {2}]",
        ggf_time(question.budget.allowance().value_or(std::chrono::hours(1))), std::string(27, '-'),
        is_blacks(0) ? '*' : 'O');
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
};

}  // namespace

AgentMaker nboard_agents(const EngineSettings& settings, Options& options,
                         const SeatAssignment& /*assignment*/) {
  const int version = options.integer("version", 2, 1, 2);
  const int depth = options.integer("depth", 8, 1, 60);
  return [=] { return std::make_unique<NBoardAgent>(settings, version, depth); };
}

}  // namespace arbiter
