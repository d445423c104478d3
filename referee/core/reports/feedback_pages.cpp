#include "reports/feedback_pages.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "crypto/digest.hpp"
#include "files/files.hpp"
#include "reports/results_json.hpp"
#include "tournament/public_results.hpp"
#include "tournament/scheduled_game.hpp"

namespace arbiter::reports {
namespace {

namespace json = boost::json;

// A page's first line is this and a hash of the tournament's name, so a renamed copy is not ours.
std::string page_mark(const std::string& stem) {
  return fmt::format("<!-- Arbiter feedback {} --><!-- ", digest(stem).substr(0, 16));
}

std::string tournament_mark(const std::string& name) { return digest(name).substr(0, 16) + " -->"; }

std::optional<std::string> recognise_page(const std::string& line, const std::string& stem) {
  const std::string mark = page_mark(stem);
  return line.starts_with(mark) ? std::optional(line.substr(mark.size())) : std::nullopt;
}

std::string as_public(std::string name) {
  tournament::make_name_public(name);
  return name;
}

// Those that the grade rests on, and then those of the standings against any other baseline.
json::array baseline_results(const v1::Tournament& tournament, const v1::Standing& standing) {
  const auto& graded = standing.grade().scores();
  std::vector<v1::GradedScore> scores(graded.begin(), graded.end());
  for (const v1::BaselineScore& against : standing.baseline_scores()) {
    if (std::ranges::count(graded, against.baseline(), &v1::GradedScore::baseline) > 0) continue;
    const auto& rows = tournament.standings();
    const auto row = std::ranges::find(
        rows, against.baseline(), [](const v1::Standing& other) { return other.tally().name(); });
    v1::GradedScore& score = scores.emplace_back();
    score.set_baseline(against.baseline());
    score.set_games(standing.games_against(static_cast<int>(row - rows.begin())));
    score.set_score(against.score());
    score.set_low(against.low());
    score.set_high(against.high());
  }
  json::array results;
  for (v1::GradedScore& score : scores) {
    score.set_baseline(as_public(score.baseline()));
    results.push_back(json_of(score));
  }
  return results;
}

json::value shown_grade(v1::Grade grade) {
  grade.clear_scores();  // they name the baselines in full
  return grade.lines().empty() ? json::value() : json::value(json_of(grade));
}

json::object json_of_times(const Times& times) {
  return {{"count", times.count}, {"mean", times.mean()}, {"longest", times.longest}};
}

json::object json_of_time_use(const TimeUse& time, const v1::TimeControl& clock) {
  json::array by_move;
  for (const Times& times : time.by_move) by_move.push_back(json_of_times(times));
  return {{"moves", json_of_times(time.moves)},
          {"games", json_of_times(time.games)},
          {"by_move", std::move(by_move)},
          {"at_deadline", time.at_deadline},
          {"bank", clock.bank_us()},
          {"increment", clock.increment_us()},
          {"move_limit", clock.move_limit_us()}};
}

json::object json_of_forfeit(const v1::GameRecord& record) {
  const v1::Result& result = record.result();
  return {{"game", record.id()},
          {"seat", result.loser()},
          {"ending", v1::Ending_Name(result.ending())},
          {"reason", result.reason()},
          {"backtrace", result.fault().backtrace()},
          {"position", result.fault().position()},
          {"log", result.fault().log_tail()},
          {"command", result.fault().replay_command()}};
}

}  // namespace

FeedbackPages::FeedbackPages(const RulesRegistry& registry, const std::filesystem::path& folder)
    : registry_(registry),
      template_(page_template("feedback", "--feedback")),
      folder_(folder, ".html", recognise_page) {}

json::object& FeedbackPages::open_page(const std::string& entry, const v1::Authors& authors) {
  const std::string& name = authors.name().empty() ? entry : authors.name();
  const std::filesystem::path path = folder_.claim(name);
  const std::string start = page_mark(path.stem()) + tournament_mark(title_) + '\n' + template_;
  return pages_.try_emplace(entry, registry_, path, start).first->second.data = {
             {"tournament", title_}, {"name", name}, {"entry", as_public(entry)}};
}

void FeedbackPages::begin(const v1::Tournament& tournament) {
  if (!title_.empty()) return;
  title_ = tournament.summary().name();
  v1::Tournament settings_only;
  *settings_only.mutable_settings() = tournament.settings();
  tournament::make_public(settings_only);
  public_settings_ = settings_only.settings();
  for (const v1::Standing& standing : tournament.standings()) {
    if (standing.baseline()) continue;
    const v1::Tally& tally = standing.tally();
    json::object& data = open_page(tally.name(), standing.authors());
    data["grade"] = shown_grade(standing.grade());
    data["baselines"] = baseline_results(tournament, standing);
    data["standing"] = {{"rank", standing.rank()}, {"entries", tournament.standings_size()},
                        {"games", tally.games()},  {"wins", tally.wins()},
                        {"draws", tally.draws()},  {"losses", tally.losses()}};
  }
  for (const v1::Entry& entry : tournament.excluded()) {
    json::object& data = open_page(entry.name(), entry.authors());
    data["grade"] = shown_grade(entry.grade());
    data["baselines"] = json::array();
    data["problem"] = entry.problem();
  }
}

void FeedbackPages::add(const v1::GameRecord& record, bool extra) {
  forfeits_.add(record);
  for (int seat = 0; seat < record.seats_size(); ++seat) {
    const auto found = pages_.find(record.seats(seat).name());
    if (found == pages_.end()) continue;
    Page& page = found->second;
    page.file.add(record);
    page.time.add(record, seat);
    if (extra) page.extra_games.emplace_back(record.id());
    if (tournament::is_forfeit(record) && record.result().loser() == seat) ++page.forfeits;
  }
}

void FeedbackPages::commit() {
  for (auto& [entry, page] : pages_) {
    json::array& examples = page.data["examples"].emplace_array();
    for (const v1::GameRecord& record : forfeits_.of(entry)) {
      examples.push_back(json_of_forfeit(record));
    }
    page.data["forfeits"] = page.forfeits;
    page.data["extra_games"] = std::move(page.extra_games);
    page.data["time"] = json_of_time_use(page.time, public_settings_.clock());
    page.file.commit("feedback", json_text(page.data), public_settings_);
  }
  folder_.remove_unclaimed(tournament_mark(title_));
}

FeedbackCopies::FeedbackCopies(const std::filesystem::path& folder)
    : folder_(folder, ".html", recognise_page) {}

void FeedbackCopies::add(const std::string& name, const std::string& page) {
  const std::filesystem::path path = folder_.claim(name);
  const std::string mark = page_mark(path.stem());
  const std::string rest = page.substr(std::min(mark.size(), page.size()));
  tournament_mark_ = rest.substr(0, rest.find('\n'));
  replace_file(path, mark + rest);
}

}  // namespace arbiter::reports
