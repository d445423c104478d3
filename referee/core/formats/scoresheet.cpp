#include "formats/scoresheet.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

namespace arbiter::formats {
namespace {

constexpr std::array<std::string_view, 16> known_tags{"Event",
                                                      "Site",
                                                      "Date",
                                                      "Time",
                                                      "Round",
                                                      "Black",
                                                      "White",
                                                      "Result",
                                                      "Termination",
                                                      "Reason",
                                                      "BlackElo",
                                                      "WhiteElo",
                                                      "TimeControl",
                                                      "BlackTimeControl",
                                                      "WhiteTimeControl",
                                                      "FEN"};

constexpr std::array<std::string_view, 4> pass_spellings{"pass", "pa", "ps", "--"};

// Where two words mean the same, the first is written.
constexpr std::array<std::pair<v1::Ending, std::string_view>, 8> terminations{{
    {v1::ENDING_RESIGNED, "resigned"},
    {v1::ENDING_TIMEOUT, "timeout"},
    {v1::ENDING_TIMEOUT, "time forfeit"},
    {v1::ENDING_ILLEGAL_MOVE, "illegal move"},
    {v1::ENDING_ILLEGAL_MOVE, "rules infraction"},
    {v1::ENDING_CRASH, "crash"},
    {v1::ENDING_ABORTED, "aborted"},
    {v1::ENDING_VOID, "void"},
}};

}  // namespace

std::string Scoresheet::tag(std::string_view name) const {
  const auto found = tags.find(name);
  return found == tags.end() ? "" : found->second;
}

void Scoresheet::add_tag(std::string_view name, std::string_view value) {
  if (name.size() > longest_tag || value.size() > longest_tag) {
    throw Error(Error::OverLimit,
                fmt::format("the tag {} is over the limit of {} bytes", quote(name), longest_tag));
  }
  for (const std::string_view known : known_tags) {
    if (lower_case(known) == lower_case(name)) name = known;
  }
  if (value.empty()) return;
  if (!tags.emplace(name, printable(value)).second) {
    throw Error(Error::BadData, "it has the tag " + quote(name) + " twice");
  }
  if (tags.size() > max_tags) {
    throw Error(Error::OverLimit, fmt::format("it is over the limit of {} tags", max_tags));
  }
}

void Scoresheet::add_move(WrittenMove move) {
  if (moves.size() == max_written_moves) {
    throw Error(Error::OverLimit,
                fmt::format("it is over the limit of {} moves", max_written_moves));
  }
  move.text = lower_case(move.text);
  if (std::ranges::count(pass_spellings, move.text) > 0) move.text = "pass";
  moves.push_back(std::move(move));
}

std::optional<Score> Score::parse(std::string_view text) {
  if (text == "1/2-1/2") return Score{0.5, 0.5};
  const auto dash = text.find('-');
  if (dash == std::string_view::npos) return std::nullopt;
  const auto black = parse_number<double>(trim(text.substr(0, dash)));
  const auto white = parse_number<double>(trim(text.substr(dash + 1)));
  if (black && white && *black >= 0 && *white >= 0 && *black + *white <= 128) {
    return Score{*black, *white};
  }
  return std::nullopt;
}

std::string to_string(Score score) { return fmt::format("{}-{}", score.black, score.white); }

std::string tag_text(std::string_view value) {
  std::string text = printable(value);
  std::size_t length = std::min(text.size(), longest_tag);
  while ((text[length] & 0xc0) == 0x80) --length;  // not within a character
  text.resize(length);
  return text;
}

std::string seconds_text(Duration time) {
  std::string text = fmt::format("{}.{:06}", time.count() / 1'000'000, time.count() % 1'000'000);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

std::string termination_of(v1::Ending ending) {
  for (const auto& [candidate, words] : terminations) {
    if (candidate == ending) return std::string(words);
  }
  return {};
}

v1::Ending ending_of(std::string_view termination) {
  for (const auto& [ending, words] : terminations) {
    if (words == lower_case(termination)) return ending;
  }
  return v1::ENDING_UNSPECIFIED;
}

}  // namespace arbiter::formats
