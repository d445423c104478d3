#include "tournament/grades.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "tournament/public_results.hpp"

namespace arbiter::tournament {
namespace {

constexpr double rounding_error = 1e-9;

// Adding 0 turns -0 into 0.
double to_hundredths(double points) { return std::round(points * 100) / 100 + 0.0; }

// A rank among the students who played, with its 95% interval.
struct ClassRank {
  int rank = 1;
  int best = 1;
  int worst = 0;
  int students = 0;
  bool scored = false;  // those that lost every game are level, and would share a good rank
};

// A tournament file may list others beside a roster's students, such as last year's winner.
template <typename Entry>
bool is_student(const v1::Tournament& tournament, const Entry& entry) {
  return !entry.baseline() && (entry.has_authors() || !tournament.has_roster());
}

ClassRank class_rank(const v1::Tournament& tournament, const v1::Standing& own) {
  ClassRank place{.scored = own.score() > 0};
  for (const v1::Standing& other : tournament.standings()) {
    if (!is_student(tournament, other)) continue;
    ++place.students;
    if (other.rank() < own.rank()) ++place.rank;
    if (other.rank() < own.best_rank()) ++place.best;
    if (other.rank() <= own.worst_rank()) ++place.worst;
  }
  return place;
}

struct FaultCount {
  int faults = 0;
  int games = 0;
  const char* where = "in the tournament";
};

// Everyone should run the same risk. In rounds, entries play different opponents and numbers of
// games, so the faults are then counted against the baselines, if there are any.
FaultCount count_faults(const TournamentState& state, int competitor) {
  FaultCount count;
  std::vector<v1::Tally> tallies = state.baseline_games().usual_tallies(competitor);
  if (state.summary().rounds() > 0 && !tallies.empty()) {
    count.where = "against the baselines, not counting extra games";
  } else {
    tallies = {state.scoreboard().tally(competitor)};
  }
  for (const v1::Tally& tally : tallies) {
    count.faults += tally.timeouts() + tally.crashes() + tally.illegal();
    count.games += tally.games();
  }
  return count;
}

// What a grade is given for.
struct Performance {
  const v1::Authors& authors;
  std::vector<v1::GradedScore> scores;
  bool played = false;
  FaultCount faults{};
  ClassRank place{};
};

v1::GradeLine& add_line(v1::Grade& grade, const std::string& title, double out_of) {
  v1::GradeLine& line = *grade.add_lines();
  line.set_title(title);
  line.set_out_of(to_hundredths(out_of));
  line.set_detail("It could not play.");
  return line;
}

void judge_build(v1::GradeLine& line) {
  line.set_detail("It built and started.");
  line.set_points(line.out_of());
}

void judge_faults(v1::GradeLine& line, const FaultCount& count, double points_per_fault) {
  const double each = points_per_fault > 0 ? points_per_fault : line.out_of();
  line.set_points(to_hundredths(std::max(0.0, line.out_of() - count.faults * each)));
  line.set_detail(fmt::format("It forfeited {} of its {} games {}.",
                              count.faults == 0 ? "none" : std::to_string(count.faults),
                              count.games, count.where));
  if (count.faults == 0 || points_per_fault <= 0) return;
  *line.mutable_detail() += fmt::format(" Each costs {}.", each);
}

void judge_score(v1::GradeLine& line, const v1::GradedScore& score, double percent) {
  if (100 * score.score() + rounding_error >= percent) line.set_points(line.out_of());
  line.set_close(is_close(score, percent / 100));
  line.set_detail(fmt::format(
      "It scored {}% in {} games{} (95% interval: {:.0f} to {:.0f}).", shown_percent(score),
      score.games(),
      score.extra_games() == 0 ? "" : fmt::format(", {} of them extra", score.extra_games()),
      100 * score.low(), 100 * score.high()));
}

void judge_rank(v1::GradeLine& line, const ClassRank& place, const v1::RankThreshold& threshold) {
  if (!place.scored) return line.set_detail("It scored in none of its games.");
  const double last = threshold.in_percent()
                          ? std::ceil(threshold.top() * place.students / 100 - rounding_error)
                          : threshold.top();
  if (place.rank <= last) line.set_points(line.out_of());
  line.set_close(place.best <= last && last < place.worst);
  line.set_detail(fmt::format("It came number {} of the {} that played (95% interval: {} to {}).",
                              place.rank, place.students, place.best, place.worst));
}

void judge_lateness(v1::GradeLine& line, const v1::Rubric& rubric, const v1::Authors& authors,
                    double earned) {
  if (!authors.late()) return line.set_detail("It was not marked late.");
  const double days = std::ceil(static_cast<double>(authors.late_seconds()) / (24 * 60 * 60));
  const double times = rubric.late_per_day() ? std::max(days, 1.0) : 1;
  const double penalty = times * (rubric.late_points() + earned * rubric.late_percent() / 100);
  line.set_points(to_hundredths(-std::min(penalty, earned)));
  line.set_detail(rubric.late_per_day() && days > 0
                      ? fmt::format("It was handed in on day {} after the deadline.", days)
                      : "It was handed in late.");
  *line.mutable_detail() += fmt::format(
      " {} costs {}.", rubric.late_per_day() && days > 0 ? "Each day" : "That",
      rubric.late_percent() > 0 ? fmt::format("{}% of the points earned", rubric.late_percent())
                                : fmt::to_string(rubric.late_points()));
}

double sum_of(const v1::Grade& grade, double (v1::GradeLine::*member)() const) {
  double sum = 0;
  for (const v1::GradeLine& line : grade.lines()) sum += (line.*member)();
  return to_hundredths(sum);
}

void add_earning_lines(v1::Grade& grade, const v1::Rubric& rubric, const Performance& entry) {
  if (rubric.has_build_points()) {
    v1::GradeLine& line = add_line(grade, "Builds and starts", rubric.build_points());
    if (entry.played) judge_build(line);
  }
  if (rubric.has_fault_points()) {
    v1::GradeLine& line = add_line(grade, "Plays without a fault", rubric.fault_points());
    if (entry.played) judge_faults(line, entry.faults, rubric.points_per_fault());
  }
  for (const v1::ScoreThreshold& threshold : rubric.scores()) {
    std::string name = threshold.baseline();
    const auto score = std::ranges::find(entry.scores, name, &v1::GradedScore::baseline);
    make_name_public(name);
    v1::GradeLine& line =
        add_line(grade, fmt::format("At least {}% against {}", threshold.percent(), name),
                 threshold.points());
    if (entry.played) judge_score(line, *score, threshold.percent());
  }
  for (const v1::RankThreshold& threshold : rubric.ranks()) {
    v1::GradeLine& line = add_line(
        grade, fmt::format("In the top {}{}", threshold.top(), threshold.in_percent() ? "%" : ""),
        threshold.points());
    if (entry.played) judge_rank(line, entry.place, threshold);
  }
}

v1::Grade grade_of(const v1::Rubric& rubric, const Performance& entry) {
  v1::Grade grade;
  add_earning_lines(grade, rubric, entry);
  if (rubric.late_points() > 0 || rubric.late_percent() > 0) {
    const double earned = sum_of(grade, &v1::GradeLine::points);
    judge_lateness(add_line(grade, "Late penalty", 0), rubric, entry.authors, earned);
  }
  grade.set_points(sum_of(grade, &v1::GradeLine::points));
  grade.set_out_of(rubric.has_out_of() ? rubric.out_of() : sum_of(grade, &v1::GradeLine::out_of));
  grade.set_close(std::ranges::any_of(grade.lines(), &v1::GradeLine::close));
  grade.mutable_scores()->Add(entry.scores.begin(), entry.scores.end());
  return grade;
}

}  // namespace

double shown_percent(const v1::GradedScore& score) {
  return std::floor(1000 * score.score() + rounding_error) / 10;
}

void add_grades(const TournamentState& state, v1::Tournament& tournament) {
  if (!state.spec().has_rubric() || tournament.summary().state() != v1::TOURNAMENT_STATE_FINISHED) {
    return;
  }
  const v1::Rubric& rubric = state.spec().rubric();
  std::map<std::string, const v1::Entry*> entries;
  for (const v1::Entry& entry : state.spec().entries()) entries[entry.name()] = &entry;
  std::map<std::string, const v1::Standing*> best_of_version;
  for (v1::Standing& standing : *tournament.mutable_standings()) {
    if (!is_student(tournament, standing)) continue;
    // In rounds, identical entries meet different opponents. All are graded as the best of them.
    const v1::Standing& best =
        *best_of_version.try_emplace(standing.version(), &standing).first->second;
    const Field& field = state.field();
    const auto competitor = static_cast<int>(
        std::ranges::find(field, best.tally().name(), &Competitor::name) - field.begin());
    *standing.mutable_grade() =
        grade_of(rubric, {.authors = entries.at(standing.tally().name())->authors(),
                          .scores = state.baseline_games().scores(competitor),
                          .played = true,
                          .faults = count_faults(state, competitor),
                          .place = class_rank(tournament, best)});
  }
  for (v1::Entry& entry : *tournament.mutable_excluded()) {
    if (!is_student(tournament, entry) || entry.authors().missing()) continue;
    *entry.mutable_grade() = grade_of(rubric, {entry.authors(), unplayed_scores(rubric)});
  }
}

}  // namespace arbiter::tournament
