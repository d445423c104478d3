// The Go Text Protocol, as Othello engines speak it.
#include <algorithm>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "agents/engine_agent.hpp"
#include "agents/engine_reports.hpp"

namespace arbiter {
namespace {

// 0 would mean no limit.
std::int64_t whole_seconds(Duration time) {
  return std::max<std::int64_t>(std::chrono::floor<std::chrono::seconds>(time).count(), 1);
}

class GtpAgent final : public EngineAgent {
 public:
  GtpAgent(EngineSettings settings, bool sends_passes)
      : EngineAgent(std::move(settings)), sends_passes_(sends_passes) {}

 private:
  enum class Refusal { Forfeits, IsIgnored };

  std::optional<Fault> greet(Waiter& waiter) override {
    const Answer name = command("name", startup(), waiter, Refusal::IsIgnored);
    is_edax_ = name.move == "edax";
    return name.fault ? name.fault : tell("boardsize 8", waiter, Refusal::IsIgnored);
  }

  std::optional<Fault> begin_game(Waiter& waiter) override {
    if (start_board() != reversi::Board{}) {
      throw Error(Error::Invalid, "GTP has no way to set up a position or let White move first");
    }
    known_.clear();
    if (auto fault = tell("clear_board", waiter)) return fault;
    const v1::TimeControl& clock = assignment().clock;
    const Duration bank(clock.bank_us());
    const Duration limit(clock.move_limit_us());
    if (is_edax_ || (bank == Duration{} && limit == Duration{})) return std::nullopt;
    return tell(limit > Duration{} ? fmt::format("time_settings 0 {} 1", whole_seconds(limit))
                                   : fmt::format("time_settings {} 0 0", whole_seconds(bank)),
                waiter, Refusal::IsIgnored);
  }

  Answer choose(const Question& question, Waiter& waiter) override {
    const char* color = color_of(question.history.size());
    const auto allowance = question.budget.allowance();
    auto fault = catch_up(question.history, waiter);
    if (!fault && allowance && !is_edax_) fault = tell_time(color, question, waiter);
    if (fault) return {.fault = fault};
    std::optional<LineProcess::Interruption> stop;
    if (is_edax_) stop = {time_until_interruption(question), "stop\n"};
    const std::int64_t lines_before = log().lines();
    Answer answer =
        command(fmt::format("genmove {}", color), allowance, waiter, Refusal::Forfeits, stop);
    answer.report = report_in_remarks(log().last_lines(log().end_line() - lines_before));
    if (answer.move == "resign") answer.fault = {v1::ENDING_RESIGNED, "resigned"};
    known_.push_back(answer.move);
    return answer;
  }

  // The protocol has a time for the game or a time for each move, never both at once. An engine
  // that was told of the limit for a move alone would spend its bank in a few moves.
  std::optional<Fault> tell_time(std::string_view color, const Question& question, Waiter& waiter) {
    const Budget& budget = question.budget;
    const int moves = budget.move_limit ? 1 : 0;
    const Duration time = moves == 1 ? time_for_move(question) : budget.bank.value_or(Duration{});
    // The protocol has only whole seconds, but to round up could cost the engine the game.
    if (time < std::chrono::seconds(1)) {
      const double seconds = std::max(std::chrono::duration<double>(time).count(), 0.001);
      const Answer answer = command(fmt::format("time_left {} {:.3f} {}", color, seconds, moves),
                                    startup(), waiter, Refusal::IsIgnored);
      if (answer.fault || !was_refused_) return answer.fault;
    }
    return tell(fmt::format("time_left {} {} {}", color, whole_seconds(time), moves), waiter,
                Refusal::IsIgnored);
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
                 Refusal refusal, const std::optional<LineProcess::Interruption>& stop = {}) {
    std::optional<GtpResponse> response;
    const auto until_response = [&](std::string_view line) {
      response = parse_gtp_response(line);
      if (!response) add_to_log(line);
      // Edax obeys `stop`, and afterwards refuses it.
      if (is_edax_ && response && response->text == "unknown command") response.reset();
      return response.has_value();
    };
    Answer answer = process().converse(text + '\n', allowance, waiter, until_response, stop);
    if (answer.fault || !response) return answer;
    answer.move = response->text;
    was_refused_ = response->refused;
    if (response->refused && refusal == Refusal::Forfeits) {
      answer.fault = {v1::ENDING_CRASH, "refused " + quote(text) + " with " + quote(answer.move)};
    }
    return answer;
  }

  [[nodiscard]] const char* color_of(std::size_t move_index) const {
    return is_blacks(move_index) ? "black" : "white";
  }

  bool sends_passes_;
  // Edax takes the main time of `time_settings` for the time of each move, and `time_left` raises
  // its level to 60. It is therefore told no time, and is stopped when its time has been used.
  bool is_edax_ = false;
  bool was_refused_ = false;        // the last command
  std::vector<std::string> known_;  // the moves on the engine's board
};

}  // namespace

AgentMaker gtp_agents(const EngineSettings& settings, Options& options) {
  const bool sends_passes = options.choice("passes", {"omit", "send"}) == "send";
  return [=] { return std::make_unique<GtpAgent>(settings, sends_passes); };
}

}  // namespace arbiter
