#include "formats/scoresheet.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <regex>
#include <utility>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "notation/moves.hpp"
#include "text/encoding.hpp"

namespace arbiter::formats {
namespace {

// Their letter case is mended when they are read.
const std::vector<std::string_view>& known_tags() {
  static const auto tags = split(
      "Event Site Date Time TimeZone Round Black White Result Termination Reason BlackElo WhiteElo "
      "TimeControl BlackTimeControl WhiteTimeControl MoveTime BlackMoveTime WhiteMoveTime Opening "
      "FEN");
  return tags;
}

// Two values of one of these leave it unclear who played or who won.
constexpr std::array<std::string_view, 5> unambiguous_tags{"Black", "White", "Result",
                                                           "Termination", "FEN"};

// Where two words mean the same, the first is written.
constexpr std::array<std::pair<v1::Ending, std::string_view>, 9> terminations{{
    {v1::ENDING_RESIGNED, "resigned"},
    {v1::ENDING_TIMEOUT, "timeout"},
    {v1::ENDING_TIMEOUT, "time forfeit"},
    {v1::ENDING_ILLEGAL_MOVE, "illegal move"},
    {v1::ENDING_ILLEGAL_MOVE, "rules infraction"},
    {v1::ENDING_CRASH, "crash"},
    {v1::ENDING_ABORTED, "aborted"},
    {v1::ENDING_VOID, "void"},
    {v1::ENDING_AGREED, "agreement"},
}};

}  // namespace

std::optional<std::string> take_result(std::string_view& list) {
  if (const auto colon = list.rfind(':'); colon != std::string_view::npos) {
    const auto numbers = split(list.substr(colon + 1), " \t\n+");
    const auto lead = numbers.empty() ? std::nullopt : parse_number<int>(numbers.front());
    if (!lead || *lead < -64 || *lead > 64 || numbers.size() > 2) return std::nullopt;
    list = list.substr(0, colon);
    return to_string(Score::with_lead(*lead));
  }
  const auto words = split(list, " \t\n\f\v,;\"");
  if (words.empty() || (words.back() != "*" && !Score::parse(words.back()))) return std::nullopt;
  list = list.substr(0, static_cast<std::size_t>(words.back().data() - list.data()));
  return std::string(words.back());
}

std::string Scoresheet::tag(std::string_view name) const {
  const auto found = tags.find(name);
  return found == tags.end() ? "" : found->second;
}

void Scoresheet::add_tag(std::string_view name, std::string_view value) {
  if (name.size() > max_tag_bytes || value.size() > max_tag_bytes) {
    throw Error(Error::OverLimit, fmt::format("the tag {} is over the limit of {} bytes",
                                              quote(name), max_tag_bytes));
  }
  for (const std::string_view known : known_tags()) {
    if (lower_case(known) == lower_case(name)) name = known;
  }
  if (value.empty()) return;
  const std::string& kept = tags.emplace(name, printable(value)).first->second;
  if (kept != printable(value) && std::ranges::count(unambiguous_tags, name) > 0) {
    throw Error(Error::BadData, "it has the tag " + quote(name) + " twice, with different values");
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
  move.text = notation::standard_othello_move(move.text);
  moves.push_back(std::move(move));
}

void Scoresheet::add_moves(std::string_view text) {
  const std::string folded = fold_width(text);
  std::string_view list = folded;
  if (const auto result = take_result(list)) add_result(*result);
  for (std::string& move : notation::split_othello_moves(list)) add_move({std::move(move)});
}

void Scoresheet::add_result(const std::string& result) {
  const auto kept = Score::parse(tag("Result"));
  if (!kept) {
    tags["Result"] = result;
    return;
  }
  const auto added = Score::parse(result);
  if (!added || !kept->is_stated() || !added->is_stated()) return;
  if ((kept->lead() <=> 0.0) != (added->lead() <=> 0.0)) {
    throw Error(Error::BadData, fmt::format("its results {} and {} disagree about who won",
                                            quote(tag("Result")), quote(result)));
  }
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

void standardize_date(Tags& tags) {
  // Early GGF has seconds since 1970. A smaller number is a year, or a date such as 20010909.
  const auto date = tags.find("Date");
  const auto seconds = date == tags.end() ? 0 : parse_number<unsigned>(date->second).value_or(0);
  if (seconds >= 100'000'000) {
    const std::tm time = fmt::gmtime(static_cast<std::time_t>(seconds));
    tags["Date"] = fmt::format("{:%Y.%m.%d}", time);
    tags["Time"] = fmt::format("{:%H:%M:%S}.UTC", time);
  }
  static const std::regex time_of_day(R"((\d\d?)[:.](\d\d?)(?:[:.](\d\d?))?[. ]?([A-Z]{3,5})?)");
  const auto time = tags.find("Time");
  std::smatch parts;
  if (time == tags.end() || !std::regex_match(time->second, parts, time_of_day)) return;
  if (parts[4].matched) tags.emplace("TimeZone", parts.str(4));
  time->second = fmt::format("{:0>2}:{:0>2}:{:0>2}", parts.str(1), parts.str(2), parts.str(3));
}

std::string tag_text(std::string_view value) {
  std::string text = printable(value);
  std::size_t length = std::min(text.size(), max_tag_bytes);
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
