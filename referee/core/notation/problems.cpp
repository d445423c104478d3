#include "notation/problems.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "files/files.hpp"
#include "notation/positions.hpp"
#include "text/encoding.hpp"

namespace arbiter::notation {
namespace {

constexpr std::size_t max_problem_bytes = 16 << 20;

// A damaged position must not pass for a title, so a title has few of a position's marks.
bool is_problem_title(std::string_view line) {
  const auto is_mark = [](char c) {
    return std::string_view("XxOo-*.").find(c) != std::string::npos;
  };
  const std::string start = fold_width(line.substr(0, line.find(';')));
  return std::ranges::count_if(start, is_mark) * 2 < std::ssize(join(split(start), ""));
}

// Unlike the label of a remark, as in "Source: FFO" or "Problem 12: hard".
bool is_like_move(std::string_view word) {
  return word.find_first_of("0123456789") != std::string_view::npos &&
         word.find_first_of(white_space) == std::string_view::npos;
}

}  // namespace

std::vector<ScoredMove> parse_scored_moves(std::string_view list) {
  std::vector<ScoredMove> scores;
  for (const std::string_view item : split(list, ";\"")) {
    const std::size_t colon = item.rfind(':');
    if (colon == std::string_view::npos) continue;
    const std::string move = lower_case(trim(item.substr(0, colon)));
    std::string_view number = trim(item.substr(colon + 1));
    if (number.starts_with('+')) number.remove_prefix(1);
    const auto score = parse_number<double>(number);
    if (score && std::isfinite(*score)) {
      if (move != "--") scores.push_back({move, *score});  // Edax ends some lists with that.
    } else if (is_like_move(move)) {
      throw Error(Error::BadData, quote(trim(item)) + " is not MOVE:SCORE, such as G8:+18");
    }
  }
  std::ranges::stable_sort(scores, std::greater{}, &ScoredMove::score);
  return scores;
}

std::vector<Problem> parse_problems(std::string_view bytes) {
  const std::string text = normalize_text(bytes);
  std::vector<Problem> problems;
  std::string_view left = text;
  for (int number = 1; !left.empty(); ++number) {
    const std::string_view whole = left.substr(0, left.find('\n'));
    left.remove_prefix(std::min(left.size(), whole.size() + 1));
    const std::size_t comment = std::min(whole.find_first_of("%#"), whole.size());
    const std::string_view line = trim(whole.substr(0, comment));
    if (line.empty() || (problems.empty() && is_problem_title(line))) continue;
    const std::string_view position = line.substr(0, line.find(';'));
    try {
      problems.push_back({number, parse_position(position),
                          parse_scored_moves(line.substr(position.size())),
                          std::string(trim(whole.substr(std::min(comment + 1, whole.size()))))});
    } catch (const Error& error) {
      throw error.at("line " + std::to_string(number));
    }
  }
  if (problems.empty()) {
    throw Error(Error::BadData,
                "no positions: each is a line of 64 squares and then X or O to move");
  }
  return problems;
}

std::vector<Problem> read_problems(const std::filesystem::path& file) {
  const std::string bytes = read_file(file, max_problem_bytes);
  try {
    return parse_problems(bytes);
  } catch (const Error& error) {
    throw error.at(printable(file.string()));
  }
}

}  // namespace arbiter::notation
