// Reads a file of openings for any game, by asking its rules which moves can come next.
#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "games/registry.hpp"
#include "tournament/openings.hpp"

namespace arbiter::tournament {
namespace {

constexpr std::size_t longest_line = 4096;

bool is_move_number(std::string_view word) {
  return word.ends_with('.') && word.find_first_not_of("0123456789.") == std::string_view::npos;
}

std::vector<std::string_view> words_of(std::string_view line) {
  auto words = split(line.substr(0, line.find('#')), " \t\r\f\v,;\"");
  std::erase_if(words, is_move_number);
  return words;
}

// The length of the longest of `moves` that `text` begins with, or 0.
std::size_t matching_length(std::string_view text, const std::vector<std::string>& moves) {
  const std::string lower = lower_case(text);
  std::size_t length = 0;
  for (const std::string& move : moves) {
    if (lower.starts_with(lower_case(move))) length = std::max(length, move.size());
  }
  return length;
}

// "f5" and "a1" have the same shape.
std::string shape_of(std::string_view text) {
  std::string shape(text);
  for (char& c : shape) {
    if (std::isalpha(static_cast<unsigned char>(c)) != 0) c = 'a';
    if (std::isdigit(static_cast<unsigned char>(c)) != 0) c = '0';
  }
  return shape;
}

// The length of the start of `text` that looks like one of `moves`, legal or not, or 0.
std::size_t lookalike_length(std::string_view text, std::vector<std::string> moves) {
  std::ranges::transform(moves, moves.begin(), shape_of);
  return matching_length(shape_of(text), moves);
}

// Plays the move that `word` begins with, or a forced one that it leaves out.
std::string play_next(State& state, std::string_view& word) {
  const Mover mover = state.mover();
  if (mover.kind == Mover::Nobody) throw Error(Error::BadData, "the game is over by then");
  const auto legal = state.legal_moves();
  std::size_t length = matching_length(word, legal);
  if (length == 0 && mover.kind == Mover::Forced) return state.apply(legal.front()).text;
  if (length == 0) length = lookalike_length(word, legal);
  const std::string_view move = length == 0 ? word : word.substr(0, length);
  word.remove_prefix(move.size());
  return state.apply(move).text;
}

std::string standard_line(State& state, const std::vector<std::string_view>& words) {
  Opening moves;
  for (std::string_view word : words) {
    try {
      while (!word.empty()) moves.push_back(play_next(state, word));
    } catch (const Error& error) {
      throw error.at(fmt::format("move {}", moves.size() + 1));
    }
  }
  while (state.mover().kind == Mover::Forced) state.apply(state.legal_moves().front());
  if (state.mover().kind == Mover::Nobody) throw Error(Error::BadData, "it ends the game");
  return join(moves, " ");
}

}  // namespace

OpeningList parse_openings(std::string_view text, const Rules& rules, const OptionMap& options) {
  OpeningList list;
  constexpr std::size_t max_titles = 3;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    const auto words = words_of(line);
    if (words.empty()) continue;
    const auto state = start_game(rules, options);
    const bool may_be_title = list.lines.empty() && list.warnings.size() < max_titles &&
                              lookalike_length(words.front(), state->legal_moves()) == 0;
    try {
      if (line.size() > longest_line) {
        throw Error(Error::BadData, fmt::format("it is over {} characters", longest_line));
      }
      list.lines.push_back(standard_line(*state, words));
    } catch (const Error& error) {
      if (!may_be_title) {
        throw Error(Error::BadData, fmt::format("line {}: {}", number, error.what()));
      }
      list.warnings.push_back(fmt::format("line {} is taken as a title: {}", number, quote(line)));
    }
  }
  if (!list.lines.empty()) return list;
  throw Error(
      Error::BadData,
      "it holds no opening" + (list.warnings.empty() ? "" : " (" + list.warnings.front() + ")"));
}

}  // namespace arbiter::tournament
