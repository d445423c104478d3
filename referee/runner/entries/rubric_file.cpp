#include "entries/rubric_file.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "entries/toml_reader.hpp"
#include "entries/tournament_source.hpp"
#include "files/files.hpp"

namespace arbiter::tournament {
namespace {

using namespace toml_reader;

constexpr int default_extra_games = 40;
constexpr int max_extra_games = 10'000;
constexpr int max_thresholds = 100;

double points_of(Node node) { return number_of(node, 0.0, 1e6); }

bool has_percent_sign(Node node) { return trim(text_of(node)).ends_with('%'); }

// 60 or "60%". A bare 0.6 or 1 is refused, since it may be meant as a share.
double percent_of(Node node) {
  const std::string text = text_of(node);
  const std::string_view number = trim(text);
  const bool has_sign = has_percent_sign(node);
  const auto percent = parse_number<double>(trim(number.substr(0, number.size() - int{has_sign})));
  if (percent && *percent > (has_sign ? 0 : 1) && *percent <= 100) return *percent;
  if (percent && *percent > 0 && *percent <= 1) {
    throw wrong_value(
        fmt::format("a percentage, so write \"{:g}%\" or \"{:g}%\"", 100 * *percent, *percent));
  }
  throw wrong_value("a percentage above 0 and up to 100, such as 60 or \"60%\"");
}

// One table of the rubric, such as [build].
class RubricTable : public TableReader {
 public:
  RubricTable(const toml::table& keys, std::string heading)
      : TableReader(keys), place_(keys.source()), heading_(std::move(heading)) {}

  // Call it last, for the value of the key that every table but [late] has.
  double points() {
    std::optional<double> points;
    read("points", [&](Node node) { points = points_of(node); });
    refuse_unknown();
    require(points.has_value(), "needs points, as in points = 10");
    return *points;
  }

  void require(bool holds, const std::string& otherwise) const {
    if (!holds) throw at_line({Error::BadData, heading_ + " " + otherwise}, place_);
  }

 private:
  toml::source_region place_;
  std::string heading_;
};

void read_fault_rule(const toml::table& keys, v1::Rubric& rubric) {
  RubricTable table(keys, "[faults]");
  table.read("each", [&](Node node) { rubric.set_points_per_fault(number_of(node, 0.01, 1e6)); });
  rubric.set_fault_points(table.points());
}

void read_score_threshold(const toml::table& keys, const std::filesystem::path& file,
                          v1::Rubric& rubric) {
  RubricTable table(keys, "[[baseline]]");
  v1::ScoreThreshold threshold;
  table.read("player", [&](Node node) {
    const auto folder = std::filesystem::absolute(file).parent_path();
    threshold.set_baseline(player_entry(text_of(node), folder).player());
    threshold.set_place(printable(file.native()) +
                        fmt::format(": line {}", node.source().begin.line));
  });
  table.read("score", [&](Node node) { threshold.set_percent(percent_of(node)); });
  threshold.set_points(table.points());
  table.require(!threshold.baseline().empty(), "needs a player, as in player = \"random\"");
  table.require(threshold.percent() > 0, "needs a score, as in score = 60");
  const auto same = [&](const v1::ScoreThreshold& other) {
    return other.baseline() == threshold.baseline() && other.percent() == threshold.percent();
  };
  table.require(std::ranges::none_of(rubric.scores(), same), "repeats an earlier player and score");
  table.require(rubric.scores_size() < max_thresholds, "is given over 100 times");
  *rubric.add_scores() = threshold;
}

void read_rank_threshold(const toml::table& keys, v1::Rubric& rubric) {
  RubricTable table(keys, "[[rank]]");
  v1::RankThreshold threshold;
  table.read("top", [&](Node node) {
    threshold.set_in_percent(has_percent_sign(node));
    threshold.set_top(threshold.in_percent() ? percent_of(node) : number_of(node, 1, 1000));
  });
  threshold.set_points(table.points());
  table.require(threshold.top() > 0, "needs top, as in top = 3 or top = \"25%\"");
  const auto same = [&](const v1::RankThreshold& other) {
    return other.top() == threshold.top() && other.in_percent() == threshold.in_percent();
  };
  table.require(std::ranges::none_of(rubric.ranks(), same), "repeats an earlier top");
  table.require(rubric.ranks_size() < max_thresholds, "is given over 100 times");
  *rubric.add_ranks() = threshold;
}

void read_late_penalty(const toml::table& keys, v1::Rubric& rubric) {
  RubricTable table(keys, "[late]");
  table.read("points", [&](Node node) { rubric.set_late_points(points_of(node)); });
  table.read("percent", [&](Node node) { rubric.set_late_percent(percent_of(node)); });
  table.read("per_day", [&](Node node) { rubric.set_late_per_day(truth_of(node)); });
  table.refuse_unknown();
  table.require((rubric.late_points() > 0) != (rubric.late_percent() > 0),
                "needs either the points or the percent that a late entry loses");
}

}  // namespace

v1::Rubric parse_rubric(std::string_view text, const std::filesystem::path& file) try {
  const toml::table keys = parse_toml(text);
  TableReader table(keys);
  v1::Rubric rubric;
  rubric.set_extra_games(default_extra_games);
  table.read("extra_games",
             [&](Node node) { rubric.set_extra_games(number_of(node, 0, max_extra_games)); });
  table.read("out_of", [&](Node node) { rubric.set_out_of(number_of(node, 0.01, 1e6)); });
  if (const auto* build = table.table("build")) {
    rubric.set_build_points(RubricTable(*build, "[build]").points());
  }
  if (const auto* faults = table.table("faults")) read_fault_rule(*faults, rubric);
  for (const auto* score : table.tables("baseline")) read_score_threshold(*score, file, rubric);
  for (const auto* rank : table.tables("rank")) read_rank_threshold(*rank, rubric);
  if (const auto* late = table.table("late")) read_late_penalty(*late, rubric);
  table.refuse_unknown();
  double points = rubric.build_points() + rubric.fault_points();
  for (const auto& threshold : rubric.scores()) points += threshold.points();
  for (const auto& threshold : rubric.ranks()) points += threshold.points();
  if (points > 0) return rubric;
  throw Error(Error::BadData,
              "it gives no points; add [build], [faults], [[baseline]] or [[rank]]");
} catch (const Error& error) {
  throw error.at(printable(file.native()));
}

v1::Rubric read_rubric(const std::filesystem::path& file) {
  return parse_rubric(read_text_file(file, max_rubric_bytes), file);
}

}  // namespace arbiter::tournament
