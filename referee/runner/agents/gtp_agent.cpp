// The Go Text Protocol, as Othello engines speak it.
#include <algorithm>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "agents/engine_agent.hpp"

namespace arbiter {
namespace {

// The protocol has whole seconds only, and 0 would mean no limit.
std::int64_t whole_seconds(Duration time) {
  return std::max<std::int64_t>(std::chrono::floor<std::chrono::seconds>(time).count(), 1);
}

// The protocol has a time for the game or a time for each move, never both at once. An engine that
// was told of the limit for a move alone would spend its bank in a few moves.
std::string time_left(const Question& question) {
  const Budget& budget = question.budget;
  const Duration allowance = budget.allowance().value_or(Duration{});
  if (!budget.move_limit) return fmt::format("{} 0", whole_seconds(allowance));
  constexpr std::int64_t longest_game = 60;
  const auto own_moves =
      std::max<std::int64_t>((longest_game + 1 - std::ssize(question.history)) / 2, 1);
  const Duration share = budget.bank ? *budget.bank / own_moves + budget.increment : allowance;
  return fmt::format("{} 1", whole_seconds(std::min(share, allowance)));
}

class GtpAgent final : public EngineAgent {
 public:
  GtpAgent(EngineSettings settings, bool sends_passes)
      : EngineAgent(std::move(settings)), sends_passes_(sends_passes) {}

 private:
  enum class Refusal { Forfeits, IsIgnored };

  std::optional<Fault> greet(Waiter& waiter) override {
    return tell("boardsize 8", waiter, Refusal::IsIgnored);
  }

  std::optional<Fault> begin_game(Waiter& waiter) override {
    known_.clear();
    if (auto fault = tell("clear_board", waiter)) return fault;
    const v1::TimeControl& clock = assignment().clock;
    const Duration bank(clock.bank_us());
    const Duration limit(clock.move_limit_us());
    if (bank == Duration{} && limit == Duration{}) return std::nullopt;
    return tell(limit > Duration{} ? fmt::format("time_settings 0 {} 1", whole_seconds(limit))
                                   : fmt::format("time_settings {} 0 0", whole_seconds(bank)),
                waiter, Refusal::IsIgnored);
  }

  Answer choose(const Question& question, Waiter& waiter) override {
    const char* color = color_of(question.history.size());
    const auto allowance = question.budget.allowance();
    auto fault = catch_up(question.history, waiter);
    if (!fault && allowance) {
      fault = tell(fmt::format("time_left {} {}", color, time_left(question)), waiter,
                   Refusal::IsIgnored);
    }
    if (fault) return {.fault = fault};
    Answer answer = command(fmt::format("genmove {}", color), allowance, waiter, Refusal::Forfeits);
    if (answer.move == "resign") answer.fault = {v1::ENDING_RESIGNED, "resigned"};
    known_.push_back(answer.move);
    return answer;
  }

  std::optional<Fault> catch_up(std::span<const std::string> history, Waiter& waiter) {
    const bool taken_back = std::ranges::mismatch(known_, history).in1 != known_.end();
    std::optional<Fault> fault = taken_back ? begin_game(waiter) : std::nullopt;
    while (!fault && known_.size() < history.size()) {
      const std::string& move = history[known_.size()];
      if (move != "pass" || sends_passes_) {
        fault = tell(fmt::format("play {} {}", color_of(known_.size()), move), waiter);
      }
      known_.push_back(move);
    }
    return fault;
  }

  std::optional<Fault> tell(const std::string& text, Waiter& waiter,
                            Refusal refusal = Refusal::Forfeits) {
    return command(text, startup(), waiter, refusal).fault;
  }

  // The answer's move is the text of the response.
  Answer command(const std::string& text, std::optional<Duration> allowance, Waiter& waiter,
                 Refusal refusal) {
    std::optional<GtpResponse> response;
    Answer answer = converse(text + '\n', allowance, waiter, [&](std::string_view line) {
      response = parse_gtp_response(line);
      if (!response) note(line);
      return response.has_value();
    });
    if (answer.fault || !response) return answer;
    answer.move = response->text;
    if (response->refused && refusal == Refusal::Forfeits) {
      answer.fault = {v1::ENDING_CRASH, "refused " + quote(text) + " with " + quote(answer.move)};
    }
    return answer;
  }

  [[nodiscard]] const char* color_of(std::size_t move_index) const {
    return is_blacks(move_index) ? "black" : "white";
  }

  bool sends_passes_;
  std::vector<std::string> known_;  // the moves on the engine's board
};

}  // namespace

AgentMaker gtp_agents(const EngineSettings& settings, Options& options,
                      const SeatAssignment& assignment) {
  if (lower_case(assignment.options.at("first")) != "black") {
    throw Error(Error::Invalid, "GTP has no way to let White move first");
  }
  const bool sends_passes = options.choice("passes", {"omit", "send"}) == "send";
  return [=] { return std::make_unique<GtpAgent>(settings, sends_passes); };
}

}  // namespace arbiter
