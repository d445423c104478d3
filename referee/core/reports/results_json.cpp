#include "reports/results_json.hpp"

#include <cmath>
#include <functional>
#include <vector>

#include <boost/json/serialize.hpp>
#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "stats/sprt.hpp"
#include "tournament/formats.hpp"

namespace arbiter::reports {
namespace {

namespace json = boost::json;

template <typename Items, typename Convert = std::identity>
json::array array_of(const Items& items, Convert convert = {}) {
  json::array array;
  for (const auto& item : items) array.emplace_back(convert(item));
  return array;
}

json::object merged(json::object front, const json::object& back) {
  front.insert(back.begin(), back.end());
  return front;
}

json::object json_of_tally(const v1::Tally& tally) {
  return {{"name", tally.name()},
          {"games", tally.games()},
          {"wins", tally.wins()},
          {"draws", tally.draws()},
          {"losses", tally.losses()},
          {"timeouts", tally.timeouts()},
          {"crashes", tally.crashes()},
          {"illegal", tally.illegal()},
          {"mean", or_null(tally.has_mean(), tally.mean())},
          {"mean_error", or_null(tally.has_mean_error(), tally.mean_error())}};
}

json::object json_of_baseline_score(const v1::BaselineScore& against) {
  return {{"name", against.baseline()},
          {"score", against.score()},
          {"low", against.low()},
          {"high", against.high()}};
}

json::object json_of_student(const v1::Student& student) {
  return {{"id", student.id()}, {"name", student.name()}};
}

// For a standing or an entry.
template <typename Entry>
json::object with_authors(json::object object, const Entry& entry) {
  if (!entry.has_authors()) return object;
  const v1::Authors& authors = entry.authors();
  return merged(std::move(object),
                {{"students", array_of(authors.students(), json_of_student)},
                 {"pseudonym", or_null(!authors.pseudonym().empty(), authors.pseudonym())},
                 {"late", authors.late()}});
}

json::object json_of_grade_line(const v1::GradeLine& line) {
  return {{"title", line.title()},
          {"detail", line.detail()},
          {"points", line.points()},
          {"out_of", line.out_of()},
          {"close", line.close()}};
}

json::object json_of_standing(const v1::Standing& standing) {
  return merged(json_of_tally(standing.tally()),
                {{"rank", standing.rank()},
                 {"points", standing.points()},
                 {"score", or_null(standing.has_score(), standing.score())},
                 {"rating", or_null(standing.has_rating(), standing.rating())},
                 {"rating_low", or_null(standing.has_rating_low(), standing.rating_low())},
                 {"rating_high", or_null(standing.has_rating_high(), standing.rating_high())},
                 {"best_rank", standing.best_rank()},
                 {"worst_rank", standing.worst_rank()},
                 {"byes", standing.byes()},
                 {"baseline", standing.baseline()},
                 {"version", standing.version()},
                 {"grade", or_null(standing.has_grade(), json_of(standing.grade()))},
                 {"baselines", array_of(standing.baseline_scores(), json_of_baseline_score)}});
}

json::object json_of_excluded(const v1::Entry& entry) {
  return {{"name", entry.name()},
          {"reason", entry.problem()},
          {"grade", or_null(entry.has_grade(), json_of(entry.grade()))}};
}

json::object json_of_pairing(const v1::Comparison& comparison) {
  return merged({{"first", comparison.first()}, {"second", comparison.second()}},
                json_of(comparison));
}

}  // namespace

json::object json_of(const v1::Comparison& comparison) {
  const v1::Sprt& sprt = comparison.sprt();
  const bool decided = comparison.verdict() != v1::SPRT_VERDICT_UNSPECIFIED;
  const auto model = comparison.has_sprt() ? sprt.model() : v1::ELO_MODEL_LOGISTIC;
  return {
      {"elo", or_null(comparison.has_elo(), comparison.elo())},
      {"error", or_null(comparison.has_error(), comparison.error())},
      {"los", or_null(comparison.has_los(), comparison.los())},
      {"llr", or_null(comparison.has_llr(), comparison.llr())},
      {"model", stats::model_name(model)},
      {"sprt", or_null(comparison.has_sprt(), json::array{sprt.elo0(), sprt.elo1()})},
      {"verdict", or_null(decided, comparison.verdict() == v1::SPRT_VERDICT_ELO1 ? "H1" : "H0")},
      {"pairs", or_null(comparison.counts_size() == 5, array_of(comparison.counts()))},
      {"remark", or_null(!comparison.remark().empty(), comparison.remark())}};
}

json::object json_of(const v1::GradedScore& score) {
  const bool played = score.games() > 0;
  return {{"name", score.baseline()},
          {"games", score.games()},
          {"extra_games", score.extra_games()},
          {"score", or_null(played, score.score())},
          {"low", or_null(played, score.low())},
          {"high", or_null(played, score.high())},
          {"thresholds", array_of(score.thresholds())}};
}

json::object json_of(const v1::Grade& grade) {
  return {
      {"points", grade.points()},
      {"out_of", grade.out_of()},
      {"close", grade.close()},
      {"lines", array_of(grade.lines(), json_of_grade_line)},
      {"baselines", array_of(grade.scores(), [](const auto& score) { return json_of(score); })}};
}

json::object json_of(const v1::MatchReport& report) {
  json::array players = array_of(report.players(), json_of_tally);
  for (int index = 0; index < report.reported_size(); ++index) {
    json::object& means = players.at(index).as_object()["reported"].emplace_object();
    for (const v1::Figure& mean : report.reported(index).means()) means[mean.name()] = mean.value();
  }
  return merged({{"game", report.settings().game()},
                 {"seed", report.settings().seed()},
                 {"finished", report.games() == report.games_planned()},
                 {"games", report.games()},
                 {"moves", report.moves()},
                 {"copies", report.copies()},
                 {"players", std::move(players)},
                 {"resumed", report.resumed()},
                 {"warnings", array_of(report.warnings())}},
                json_of(report.comparison()));
}

json::object json_of(const v1::Tournament& tournament) {
  const v1::TournamentSummary& summary = tournament.summary();
  const auto standing_json = [](const auto& one) {
    return with_authors(json_of_standing(one), one);
  };
  const auto excluded_json = [](const auto& one) {
    return with_authors(json_of_excluded(one), one);
  };
  return {{"name", summary.name()},
          {"game", summary.game()},
          {"format", tournament::format_name(summary.format())},
          {"seed", or_null(tournament.settings().has_seed(), tournament.settings().seed())},
          {"finished", summary.state() == v1::TOURNAMENT_STATE_FINISHED},
          {"games", summary.games()},
          {"extra_games", summary.extra_games()},
          {"moves", tournament.moves()},
          {"copies", tournament.copies()},
          {"model", "bradley-terry"},
          {"anchor", or_null(!tournament.anchor().empty(), tournament.anchor())},
          {"players", array_of(tournament.standings(), standing_json)},
          {"excluded", array_of(tournament.excluded(), excluded_json)},
          {"unmatched", array_of(tournament.roster().unmatched())},
          {"comparisons", array_of(tournament.comparisons(), json_of_pairing)},
          {"warnings", array_of(tournament.warnings())}};
}

json::object json_of(const v1::PlanTournamentRequest& plan, const v1::Tournament& so_far) {
  const v1::TournamentSummary& summary = so_far.summary();
  return {{"name", summary.name()},
          {"game", summary.game()},
          {"format", tournament::format_name(summary.format())},
          {"folder", plan.folder()},
          {"shards", plan.shards()},
          {"entries", summary.entries()},
          {"games", summary.games()},
          {"games_planned", summary.games_planned()},
          {"excluded", array_of(so_far.excluded(), json_of_excluded)}};
}

std::string json_text(const json::value& value) {
  std::vector<std::string> parts;
  if (const json::object* object = value.if_object()) {
    for (const auto& [key, member] : *object) {
      parts.push_back(json::serialize(key) + ':' + json_text(member));
    }
    return '{' + join(parts, ",") + '}';
  }
  if (const json::array* array = value.if_array()) {
    for (const json::value& item : *array) parts.push_back(json_text(item));
    return '[' + join(parts, ",") + ']';
  }
  if (!value.is_double()) return json::serialize(value);
  return std::isfinite(value.get_double()) ? fmt::to_string(value.get_double()) : "null";
}

}  // namespace arbiter::reports
