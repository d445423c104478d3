#include "champion/tool/problems.hpp"

#include <algorithm>
#include <string_view>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "champion/files.hpp"
#include "notation/positions.hpp"
#include "text/encoding.hpp"

namespace arbiter::champion {
namespace {

constexpr std::size_t max_problem_bytes = 16 << 20;

// A damaged position must not pass for a title, so a title has few of a position's marks.
bool is_title(std::string_view line) {
  const auto is_mark = [](char c) {
    return std::string_view("XxOo-*.").find(c) != std::string::npos;
  };
  const std::string start = fold_width(line.substr(0, line.find(';')));
  return std::ranges::count_if(start, is_mark) * 2 < std::ssize(join(split(start), ""));
}

std::optional<int> best_listed_score(std::string_view list) {
  std::optional<int> best;
  for (const std::string_view item : split(list, ";")) {
    const auto words = split(item, ":+ \t");
    const auto score = words.size() == 2 ? parse_number<int>(words[1]) : std::nullopt;
    best = std::max(best, score);
  }
  return best;
}

}  // namespace

std::vector<Problem> parse_problems(std::string_view bytes) {
  const std::string text = normalize_text(bytes);
  std::vector<Problem> problems;
  std::string_view left = text;
  for (int number = 1; !left.empty(); ++number) {
    const std::string_view whole = left.substr(0, left.find('\n'));
    left.remove_prefix(std::min(left.size(), whole.size() + 1));
    const std::string_view line = trim(whole.substr(0, whole.find_first_of("%#")));
    if (line.empty() || (problems.empty() && is_title(line))) continue;
    const std::string_view position = line.substr(0, line.find(';'));
    try {
      problems.push_back({number, Board::of(notation::parse_position(position).position),
                          best_listed_score(line.substr(position.size()))});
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
  const std::string bytes = read_whole(file, max_problem_bytes);
  try {
    return parse_problems(bytes);
  } catch (const Error& error) {
    throw error.at(printable(file.string()));
  }
}

}  // namespace arbiter::champion
