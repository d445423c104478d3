#include "reports/gradescope.hpp"

#include <boost/json/value.hpp>
#include <fmt/format.h>

#include <arbiter/error.hpp>

#include "reports/wording.hpp"
#include "tournament/grades.hpp"
#include "tournament/public_results.hpp"

namespace arbiter::reports {
namespace {

const v1::Grade& find_grade(const v1::Tournament& tournament) {
  for (const v1::Standing& standing : tournament.standings()) {
    if (standing.has_grade()) return standing.grade();
  }
  for (const v1::Entry& entry : tournament.excluded()) {
    if (entry.has_grade()) return entry.grade();
  }
  throw Error(Error::Failed, "the referee gave no grade");
}

boost::json::array tests_of(const v1::Grade& grade) {
  boost::json::array tests;
  for (const v1::GradeLine& line : grade.lines()) {
    const char* close = line.close() ? " That is close to the threshold." : "";
    tests.push_back({{"name", line.title()},
                     {"score", line.points()},
                     {"max_score", line.out_of()},
                     {"output", line.detail() + close}});
  }
  return tests;
}

boost::json::array leaderboard_of(const v1::Grade& grade) {
  boost::json::array columns;
  columns.push_back({{"name", "Points"}, {"value", grade.points()}});
  for (const v1::GradedScore& score : grade.scores()) {
    std::string name = score.baseline();
    tournament::make_name_public(name);
    columns.push_back(
        {{"name", "Score vs " + name + " (%)"}, {"value", tournament::shown_percent(score)}});
  }
  return columns;
}

}  // namespace

void GradescopeResults::add(const v1::GameRecord& record) {
  forfeits_.add(record);
  for (int seat = 0; seat < record.seats_size(); ++seat) {
    if (record.seats(seat).name() == entry_) time_.add(record, seat);
  }
}

boost::json::object GradescopeResults::json(const v1::Tournament& tournament,
                                            const std::string& remarks) {
  const v1::Grade& grade = find_grade(tournament);
  std::string output = fmt::format("{} of {} points.\n{}", grade.points(), grade.out_of(), remarks);
  if (tournament.excluded().empty()) {
    v1::Tournament shown = tournament;
    tournament::make_public(shown);
    const auto ms = [](std::int64_t microseconds) {
      return static_cast<double>(microseconds) / 1000;
    };
    output += fmt::format(
        "It played {} of {}.\nA move took {:.1f} ms on average, and {:.1f} ms at most.\n",
        counted(time_.games.count, "game"), describe_settings(shown.settings()),
        ms(time_.moves.mean()), ms(time_.moves.longest));
    output += forfeits_.describe(registry_, entry_);
  } else {
    output += "It could not play: " + tournament.excluded(0).problem() + '\n';
  }
  // Gradescope would otherwise read the output as HTML.
  return {{"score", grade.points()},
          {"output", output},
          {"output_format", "text"},
          {"tests", tests_of(grade)},
          {"leaderboard", leaderboard_of(grade)},
          {"extra_data", {{"close", grade.close()}, {"out_of", grade.out_of()}}}};
}

}  // namespace arbiter::reports
