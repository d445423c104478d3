#include <string>
#include <vector>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "champion/notation.hpp"
#include "champion/tool/commands.hpp"
#include "champion/tool/review.hpp"

namespace arbiter::champion {
namespace {

// A smaller loss is within the error of a search that is not exact.
constexpr Score min_mistake = disc;

std::string score_text(Score score, bool exact) {
  return fmt::format("{:+.{}f}", in_discs(score), exact ? 0 : 1);
}

void print_review_table(const std::vector<ReviewedMove>& moves) {
  fmt::print("ply  side   move  score  mistake\n");
  int ply = 0;
  for (const ReviewedMove& move : moves) {
    fmt::print("{:3}  {}  {:4}  {:>5}", ++ply, to_string(move.mover), move_name(move.played.square),
               score_text(move.played.score, move.exact));
    if (move.loss() >= min_mistake) {
      fmt::print("  loses {}: {} scores {}", score_text(move.loss(), move.exact).substr(1),
                 move_name(move.best.square), score_text(move.best.score, move.exact));
    }
    fmt::print("\n");
  }
}

void print_scores_table(const Game& game, const Verdict& verdict) {
  fmt::print("{} to move, {}\n", to_string(game.now().mover),
             verdict.exact ? "exact" : fmt::format("depth {}", verdict.reach.depth));
  for (const auto [score, square] : verdict.moves) {
    fmt::print("{:4}  {:>5}\n", move_name(square), score_text(score, verdict.exact));
  }
}

void print_analysis_json(const std::vector<ReviewedMove>& reviewed, const Verdict& verdict) {
  std::vector<std::string> plies;
  plies.reserve(reviewed.size());
  for (const ReviewedMove& move : reviewed) {
    plies.push_back(
        fmt::format(R"({{"side":"{}","move":"{}","score":{},"best":"{}","loss":{},"exact":{}}})",
                    lower_case(to_string(move.mover)), move_name(move.played.square),
                    in_discs(move.played.score), move_name(move.best.square), in_discs(move.loss()),
                    move.exact));
  }
  std::vector<std::string> moves;
  moves.reserve(verdict.moves.size());
  for (const auto [score, square] : verdict.moves) {
    moves.push_back(fmt::format(R"({{"move":"{}","score":{},"exact":{}}})", move_name(square),
                                in_discs(score), verdict.exact));
  }
  fmt::print("{{\"review\":[{}],\"moves\":[{}]}}\n", join(plies, ","), join(moves, ","));
}

}  // namespace

void print_analysis(Engine& engine, const AnalysisRequest& request, bool json) {
  const auto& [game, limits, reviews] = request;
  const bool is_over = game.now().position.is_over();
  const Verdict verdict = is_over ? Verdict{} : engine.analyze(game.board(), limits);
  const auto reviewed = reviews ? review(engine, game, limits) : std::vector<ReviewedMove>{};
  if (json) {
    print_analysis_json(reviewed, verdict);
    return;
  }
  if (!reviewed.empty()) print_review_table(reviewed);
  if (is_over) {
    fmt::print("The game is over: {:+} for {}\n", game.board().final_discs(),
               to_string(game.now().mover));
  } else {
    print_scores_table(game, verdict);
  }
}

}  // namespace arbiter::champion
