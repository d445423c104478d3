// Reads a file of openings for any game.
#include <algorithm>
#include <set>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "files/gzip.hpp"
#include "formats/reader.hpp"
#include "formats/scoresheet.hpp"
#include "game/replay.hpp"
#include "games/registry.hpp"
#include "notation/moves.hpp"
#include "notation/positions.hpp"
#include "text/encoding.hpp"
#include "tournament/openings.hpp"

namespace arbiter::tournament {
namespace {

constexpr std::size_t max_opening_line = 4096;
constexpr std::size_t compact_position_length = 65;

// How many moves of a whole game make its opening.
int opening_length(const v1::GameRecord& game) { return std::min(8, game.moves_size() / 2); }

// The starting position, if it is a set one, and the first `count` moves.
std::string opening_line(const v1::GameRecord& game, int count) {
  std::vector<std::string> words;
  const auto position = game.options().find("position");
  if (position != game.options().end()) words.push_back(position->second);
  for (int index = 0; index < count; ++index) words.push_back(game.moves(index).text());
  return join(words, " ");
}

// Collects the openings of a list, a line at a time.
class ListReader {
 public:
  ListReader(const Rules& rules, const OptionMap& options)
      : rules_(rules), options_(options), start_(start_game(rules, options)) {}

  void take(int number, std::string_view whole_line) {
    constexpr std::size_t max_titles = 3;
    if (whole_line.size() > max_opening_line) {
      throw Error(Error::BadData, fmt::format("it is over {} characters", max_opening_line));
    }
    const std::string_view line = trim(whole_line.substr(0, whole_line.find_first_of("#%")));
    if (line.find_first_not_of(" \t,;\"*") == std::string_view::npos) return;
    try {
      add(line);
    } catch (const Error&) {
      if (!list_.lines.empty() || list_.warnings.size() == max_titles || !is_title(line)) throw;
      list_.warnings.push_back(fmt::format("line {} is taken as a title: {}", number, quote(line)));
    }
  }

  OpeningList finish() {
    if (list_.lines.empty()) {
      throw Error(Error::BadData,
                  "it holds no opening" +
                      (list_.warnings.empty() ? "" : " (" + list_.warnings.front() + ")"));
    }
    return std::move(list_);
  }

 private:
  [[nodiscard]] bool is_othello() const { return notation::is_othello(rules_); }

  [[nodiscard]] bool is_title(std::string_view line) const {
    if (is_othello()) return !notation::could_be_othello_game(line);
    return std::ranges::none_of(split(line, " \t,;\""),
                                [&](std::string_view word) {
                                  return !parse_number<int>(word) &&
                                         notation::starts_like_move(word, *start_);
                                }) &&
           !notation::starts_like_move(line, *start_);
  }

  // Takes a name off the end of a line. It begins with a word of three or more letters and no
  // digit, and nothing in it may look like a move.
  std::string_view take_name(std::string_view& line) const {
    const auto words = split(line, " \t,;:\"");
    const auto begins_name = [](std::string_view word) {
      return word.size() >= 3 && word.find_first_of("0123456789") == std::string_view::npos &&
             word.front() != '-' && notation::standard_othello_move(word) != "pass";
    };
    const auto first = std::ranges::find_if(words, begins_name);
    if (first == words.begin() || first == words.end()) return {};
    const auto is_move = [&](auto word) { return notation::starts_like_move(word, *start_); };
    if (std::any_of(first, words.end(), is_move)) return {};
    const std::string_view name =
        line.substr(static_cast<std::size_t>(first->data() - line.data()));
    const std::string_view last_move = *(first - 1);
    line = {line.data(), last_move.data() + last_move.size()};
    return name.substr(0, name.find_last_not_of(" \t,;\"") + 1);
  }

  void add(std::string_view text) {
    const std::string folded = fold_width(text);
    std::string_view line = folded;
    // In an .obf file, the scores of the moves follow a semicolon.
    const std::string_view before_scores = line.substr(0, line.find(';'));
    // A position with no spaces in it may be followed by moves.
    const bool has_compact_position =
        is_othello() && std::min(line.find(' '), before_scores.size()) == compact_position_length;
    if (has_compact_position) line = before_scores;
    if (is_othello() && !has_compact_position && notation::looks_like_position(before_scores)) {
      return add_opening({std::string(before_scores)}, {});
    }
    const std::string_view name = take_name(line);
    if (is_othello()) formats::take_result(line);
    const auto words = split(line);
    add_opening({words.begin(), words.end()}, name);
  }

  void add_opening(const std::vector<std::string>& words, std::string_view name) {
    const notation::Opening opening = notation::parse_opening(words, rules_, options_);
    v1::GameRecord game = blank_record(rules_, opening.options);
    const bool is_whole_game =
        transcribe(rules_, game, opening.moves)->mover().kind == Mover::Nobody;
    int count = is_whole_game ? opening_length(game) : game.moves_size();
    while (count > 0 && game.moves(count - 1).source() == v1::MOVE_SOURCE_FORCED) --count;
    // A position on a board of another size can only have come from the options.
    if (opening.options.contains("size")) game.mutable_options()->erase("position");
    std::string line = opening_line(game, count);
    // The usual four discs may be given as a position too, and no option records that.
    const bool has_position =
        is_othello() && !words.empty() && notation::looks_like_position(words[0]);
    if (has_position && !opening.options.contains("position")) {
      line.insert(0, join(split(to_string(notation::starting_board(opening.options))), "") + ' ');
    }
    if (line.empty()) throw Error(Error::BadData, "it holds no move");
    if (is_whole_game && !from_whole_games_.insert(line).second) return;
    list_.lines.push_back(name.empty() ? line : fmt::format("{} # {}", line, name));
  }

  const Rules& rules_;
  const OptionMap& options_;
  std::unique_ptr<State> start_;
  OpeningList list_;
  std::set<std::string> from_whole_games_;  // many games begin alike
};

// A line for each different opening among the games.
std::string openings_of_games(const RulesRegistry& registry, const std::filesystem::path& path) {
  std::string text;
  std::set<std::string> seen;
  formats::read_games(registry, path, [&](const v1::GameRecord& game) {
    const bool is_over = game.status() == v1::STATUS_OVER;
    const std::string line = opening_line(game, is_over ? opening_length(game) : game.moves_size());
    if (line.empty() || !seen.insert(line).second) return;
    text += line + '\n';
    if (text.size() > largest_openings_file) {
      throw Error(Error::OverLimit, fmt::format("the openings of {} are over the limit of {} bytes",
                                                printable(path.string()), largest_openings_file));
    }
  });
  return text;
}

}  // namespace

OpeningList parse_openings(std::string_view text, const Rules& rules, const OptionMap& options) {
  ListReader reader(rules, options);
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    try {
      reader.take(number, line);
    } catch (const Error& error) {
      throw Error(Error::BadData, fmt::format("line {}: {}", number, error.what()));
    }
  }
  return reader.finish();
}

std::string read_openings_file(const RulesRegistry& registry, const std::filesystem::path& path) {
  const auto format = formats::readable_format(path);
  // A spreadsheet with no header is a list like any other, of any game and perhaps with names.
  const bool is_list = !format || format == formats::Format::Transcript ||
                       (format == formats::Format::Csv && !formats::has_table_header(path));
  if (!is_list) return openings_of_games(registry, path);
  return normalize_text(read_unpacked(path, largest_openings_file));
}

}  // namespace arbiter::tournament
