#include "reports/results_json.hpp"

#include <algorithm>
#include <vector>

#include "stats/sprt.hpp"
#include "tournament/formats.hpp"

namespace arbiter::reports {
namespace {

using Members = std::vector<Json::Member>;

Members operator+(Members front, const Members& back) {
  front.insert(front.end(), back.begin(), back.end());
  return front;
}

Members members_of(const v1::Tally& tally) {
  return {{"name", tally.name()},
          {"games", tally.games()},
          {"wins", tally.wins()},
          {"draws", tally.draws()},
          {"losses", tally.losses()},
          {"timeouts", tally.timeouts()},
          {"crashes", tally.crashes()},
          {"illegal", tally.illegal()},
          {"mean", Json::when(tally.has_mean(), tally.mean())},
          {"mean_error", Json::when(tally.has_mean_error(), tally.mean_error())}};
}

Members members_of(const v1::Comparison& comparison) {
  const v1::Sprt& sprt = comparison.sprt();
  const bool decided = comparison.verdict() != v1::SPRT_VERDICT_UNSPECIFIED;
  const auto model = comparison.has_sprt() ? sprt.model() : v1::ELO_MODEL_LOGISTIC;
  return {
      {"elo", Json::when(comparison.has_elo(), comparison.elo())},
      {"error", Json::when(comparison.has_error(), comparison.error())},
      {"los", Json::when(comparison.has_los(), comparison.los())},
      {"llr", Json::when(comparison.has_llr(), comparison.llr())},
      {"model", stats::model_name(model)},
      {"sprt", Json::when(comparison.has_sprt(), Json::list(std::array{sprt.elo0(), sprt.elo1()}))},
      {"verdict", Json::when(decided, comparison.verdict() == v1::SPRT_VERDICT_ELO1 ? "H1" : "H0")},
      {"pairs", Json::when(comparison.counts_size() == 5, Json::list(comparison.counts()))},
      {"remark", Json::when(!comparison.remark().empty(), comparison.remark())}};
}

Json json_of_standing(const v1::Standing& standing) {
  return Json::object(
      members_of(standing.tally()) +
      Members{{"rank", standing.rank()},
              {"points", standing.points()},
              {"score", Json::when(standing.has_score(), standing.score())},
              {"rating", Json::when(standing.has_rating(), standing.rating())},
              {"rating_low", Json::when(standing.has_rating_low(), standing.rating_low())},
              {"rating_high", Json::when(standing.has_rating_high(), standing.rating_high())},
              {"best_rank", standing.best_rank()},
              {"worst_rank", standing.worst_rank()},
              {"byes", standing.byes()},
              {"baseline", standing.baseline()},
              {"version", standing.version()}});
}

Json json_of_excluded(const v1::Entry& entry) {
  return Json::object({{"name", entry.name()}, {"reason", entry.problem()}});
}

Json json_of_pairing(const v1::Comparison& comparison) {
  return Json::object(Members{{"first", comparison.first()}, {"second", comparison.second()}} +
                      members_of(comparison));
}

}  // namespace

Json json_of(const v1::Comparison& comparison) { return Json::object(members_of(comparison)); }

Json json_of(const v1::MatchReport& report) {
  const auto player = [](const v1::Tally& tally) { return Json::object(members_of(tally)); };
  return Json::object(Members{{"game", report.settings().game()},
                              {"seed", report.settings().seed()},
                              {"finished", report.games() == report.games_planned()},
                              {"games", report.games()},
                              {"moves", report.moves()},
                              {"copies", report.copies()},
                              {"players", Json::list(report.players(), player)},
                              {"warnings", Json::list(report.warnings())}} +
                      members_of(report.comparison()));
}

Json json_of(const v1::Tournament& tournament) {
  const v1::TournamentSummary& summary = tournament.summary();
  return Json::object(
      {{"name", summary.name()},
       {"game", summary.game()},
       {"format", tournament::format_name(summary.format())},
       {"seed", Json::when(tournament.settings().has_seed(), tournament.settings().seed())},
       {"finished", summary.state() == v1::TOURNAMENT_STATE_FINISHED},
       {"games", summary.games()},
       {"moves", tournament.moves()},
       {"copies", tournament.copies()},
       {"model", "bradley-terry"},
       {"anchor", Json::when(!tournament.anchor().empty(), tournament.anchor())},
       {"players", Json::list(tournament.standings(), json_of_standing)},
       {"excluded", Json::list(tournament.excluded(), json_of_excluded)},
       {"comparisons", Json::list(tournament.comparisons(), json_of_pairing)},
       {"warnings", Json::list(tournament.warnings())}});
}

}  // namespace arbiter::reports
