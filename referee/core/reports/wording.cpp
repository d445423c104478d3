#include "reports/wording.hpp"

#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <arbiter/text.hpp>

#include "game/replay.hpp"
#include "game/time_control.hpp"
#include "stats/sprt.hpp"

namespace arbiter::reports {
namespace {

std::string describe_elo(const v1::Comparison& comparison) {
  std::string text;
  if (comparison.has_elo()) text += fmt::format("{:+.1f}", comparison.elo());
  if (comparison.has_error()) text += fmt::format(" +/- {:.1f} (95%)", comparison.error());
  if (comparison.has_los()) text += fmt::format(", LOS {:.1f}%", comparison.los());
  if (comparison.remark().empty()) return text;
  return text + (text.empty() ? "" : ". ") + comparison.remark();
}

std::string describe_counts(const v1::Comparison& comparison) {
  const auto& counts = comparison.counts();
  if (counts.size() == 5) {
    return fmt::format("Pairs (pentanomial LL,LD,DD,WD,WW): {}\n", fmt::join(counts, ","));
  }
  return fmt::format("Games (trinomial W,D,L): {},{},{}\n", counts[2], counts[1], counts[0]);
}

std::string describe_test(const v1::Comparison& comparison) {
  const v1::Sprt& sprt = comparison.sprt();
  std::string verdict = "undecided";
  if (comparison.verdict() == v1::SPRT_VERDICT_ELO1) {
    verdict = fmt::format("H1 accepted ({} Elo rather than {})", sprt.elo1(), sprt.elo0());
  } else if (comparison.verdict() == v1::SPRT_VERDICT_ELO0) {
    verdict = fmt::format("H0 accepted ({} Elo rather than {})", sprt.elo0(), sprt.elo1());
  }
  return fmt::format("SPRT {},{} ({} Elo): LLR {:.2f} (bounds {:.2f}, {:.2f}), {}\n", sprt.elo0(),
                     sprt.elo1(), stats::model_name(sprt.model()), comparison.llr(),
                     -stats::llr_bound, stats::llr_bound, verdict);
}

std::string section(const std::string& title, const std::string& body) {
  if (trim(body).empty()) return {};
  std::string text = "  " + title + ":\n";
  for (const std::string_view line : split(body, "\n")) {
    text += "    " + printable(line, "\t") + '\n';
  }
  return text;
}

}  // namespace

std::string counted(std::int64_t count, const std::string& noun) {
  if (count == 1) return "1 " + noun;
  if (noun.ends_with('y')) return fmt::format("{} {}ies", count, noun.substr(0, noun.size() - 1));
  return fmt::format("{} {}{}", count, noun, noun.ends_with("sh") ? "es" : "s");
}

std::string describe_settings(const v1::MatchSettings& settings, bool with_clock) {
  std::string text = settings.game();
  if (with_clock) text += ", clock " + describe(settings.clock());
  if (settings.openings() != "none") text += ", openings " + settings.openings();
  if (settings.has_seed()) text += fmt::format(", seed {}", settings.seed());
  return text;
}

std::string describe_comparison(const v1::Comparison& comparison) {
  const std::string whose = comparison.first().empty()
                                ? ""
                                : " of " + comparison.first() + " against " + comparison.second();
  return fmt::format("Logistic Elo{}: {}\n", whose, describe_elo(comparison)) +
         describe_counts(comparison) + (comparison.has_sprt() ? describe_test(comparison) : "");
}

std::string describe_forfeit(const Rules& rules, const v1::GameRecord& record) {
  const v1::Result& result = record.result();
  const std::string opponent =
      record.seats_size() == 2 ? " against " + record.seats(1 - result.loser()).name() : "";
  return fmt::format("Game {}: {} forfeited as {}{}, after {}\n  {}\n", record.id(),
                     printable(record.seats(result.loser()).name()), rules.seats.at(result.loser()),
                     printable(opponent), counted(record.moves_size(), "move"),
                     printable(result.reason())) +
         section("Where it was", result.fault().backtrace()) +
         section("Position", result.fault().position()) +
         section("End of its log", result.fault().log_tail()) +
         section("To replay its turns", result.fault().replay_command());
}

std::string describe_faults(const v1::Tally& tally) {
  std::vector<std::string> parts;
  if (tally.timeouts() > 0) parts.push_back(counted(tally.timeouts(), "timeout"));
  if (tally.crashes() > 0) parts.push_back(counted(tally.crashes(), "crash"));
  if (tally.illegal() > 0) parts.push_back(counted(tally.illegal(), "illegal move"));
  return join(parts, ", ");
}

}  // namespace arbiter::reports
