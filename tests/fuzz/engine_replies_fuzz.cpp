// What a GTP or NBoard engine or any other program prints, on its way to the log and to the rules.
#include <string>
#include <vector>

#include <arbiter/text.hpp>

#include "agents/engine_replies.hpp"
#include "agents/engine_reports.hpp"
#include "agents/player_log.hpp"
#include "agents/program_lines.hpp"
#include "fuzz.hpp"
#include "game/move_report.hpp"
#include "games/shipped.hpp"

namespace {

using arbiter::printable;
using Lines = std::vector<std::string>;

// As they are read when the bytes arrive `at_once` at a time.
Lines lines_in(std::string_view bytes, std::size_t at_once) {
  arbiter::EngineOutput output;
  Lines lines;
  const auto until_reply = [&](std::string_view line) {
    lines.emplace_back(line);
    return arbiter::parse_gtp_response(line) || arbiter::is_nboard_pong(line, 1);
  };
  for (std::size_t start = 0; start < bytes.size(); start += at_once) {
    output.add(bytes.substr(start, at_once));
    while (output.pass_lines(until_reply)) continue;
  }
  return lines;
}

void judge(arbiter::State& state, const std::string& move) {
  require(arbiter::lower_case(move) == move);
  try {
    state.apply(move);
  } catch (const arbiter::Error& error) {
    require(printable(error.what()) == error.what());
  }
}

// It is within the limits, and its text reads back as the same report.
void require_sound(const std::optional<arbiter::v1::MoveReport>& report) {
  if (!report) return;
  const std::string text = arbiter::report_text(*report);
  require(printable(text) == text && text.size() < 1000);
  std::optional<arbiter::v1::MoveReport> again(std::in_place);
  require(arbiter::read_report(text, again));
  arbiter::limit_report(*again);
  require(arbiter::report_text(*again) == text);
}

}  // namespace

void fuzz(std::string_view input) {
  constexpr std::size_t log_cap = 100;
  const Lines lines = lines_in(input, input.size());
  require(lines_in(input, 1 + input.size() % 7) == lines);

  const auto state = start_game(arbiter::shipped_games().find("reversi"), {});
  arbiter::PlayerLog log(log_cap);
  arbiter::NBoardReport thinking;
  require_sound(arbiter::report_in_remarks(input));
  for (const std::string& line : lines) {
    const auto response = arbiter::parse_gtp_response(line);
    const auto move = arbiter::parse_nboard_move(line);
    require(!response || !move);
    if (response) judge(*state, response->text);
    if (move) judge(*state, *move);
    const auto said = arbiter::ProgramLine::parse(line);
    require(said.kind == arbiter::ProgramLine::Log
                ? said.text == line
                : said.text.size() <= 1000 || said.kind == arbiter::ProgramLine::Report);
    thinking.take_line(line);
    if (move) require_sound(thinking.for_move(*move, state->view(arbiter::spectator)));
    std::optional<arbiter::v1::MoveReport> report;
    arbiter::read_report(line, report);
    require_sound(report);
    if (said.kind == arbiter::ProgramLine::Move) judge(*state, arbiter::lower_case(said.text));
    log.add(line + '\n');
  }
  const std::string kept = log.take();
  require(kept.size() <= log_cap && printable(kept, "\n\t") == kept);
}
