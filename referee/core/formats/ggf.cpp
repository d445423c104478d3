// GGF, the Generic Game Format: (;GM[Othello]PB[Ada]...B[F5//1.5]W[D6];)
//
// NBoard and NTest stop at a property that they do not know, end a value at its first ] and read
// only whole seconds in a clock. What does not fit is written as CO[arbiter:TAG=VALUE], a comment
// that they skip and that overrides the ordinary properties when we read it.
#include <algorithm>
#include <array>
#include <cmath>
#include <regex>
#include <utility>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "formats/codecs.hpp"
#include "formats/lines.hpp"
#include "formats/scoresheet.hpp"
#include "game/time_control.hpp"
#include "notation/moves.hpp"
#include "notation/positions.hpp"

namespace arbiter::formats {
namespace {

using Names = std::pair<std::string_view, std::string_view>;  // a property and its tag

constexpr std::array<Names, 5> text_properties{
    {{"PC", "Site"}, {"PB", "Black"}, {"PW", "White"}, {"RB", "BlackElo"}, {"RW", "WhiteElo"}}};
constexpr std::array<Names, 3> clock_properties{
    {{"TI", "TimeControl"}, {"TB", "BlackTimeControl"}, {"TW", "WhiteTimeControl"}}};
// Files that Arbiter 1.0 wrote have these in place of comments.
constexpr std::array<Names, 4> private_properties{
    {{"EV", "Event"}, {"RO", "Round"}, {"EN", "Termination"}, {"RS", "Reason"}}};
// What may follow a result. With :l a player left, and the game was adjourned.
constexpr std::array<Names, 4> result_flags{
    {{":r", "resigned"}, {":t", "timeout"}, {":s", "agreement"}, {":l", "unterminated"}}};

constexpr std::string_view our_comment = "arbiter:";
constexpr std::string_view ggf_syntax = "[]\\;";

// Empty if the table does not have the property.
template <std::size_t Size>
std::string_view tag_for(std::string_view property, const std::array<Names, Size>& table) {
  const auto* const found = std::ranges::find(table, property, &Names::first);
  return found == table.end() ? "" : found->second;
}

std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const char c : text) {
    const bool is_special = c == '%' || c == '=' || ggf_syntax.find(c) != std::string_view::npos;
    encoded += is_special ? fmt::format("%{:02X}", static_cast<int>(c)) : std::string(1, c);
  }
  return encoded;
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    auto byte = static_cast<unsigned char>(text[at]);
    if (byte == '%' && at + 2 < text.size()) {
      std::from_chars(text.data() + at + 1, text.data() + at + 3, byte, 16);
      at += 2;
    }
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

// The piece of "f5/-2.00/1.5" with this index, which may be missing.
std::string_view field(std::string_view text, int index) {
  for (; index > 0; --index) {
    const auto slash = text.find('/');
    text = slash == std::string_view::npos ? "" : text.substr(slash + 1);
  }
  return trim(text.substr(0, text.find('/')));
}

// [[HOURS:]MINUTES:]SECONDS, or nothing for none.
std::optional<Duration> parse_time(std::string_view text) {
  double seconds = 0;
  for (const std::string_view part : split(text, ":")) {
    const auto amount = parse_number<double>(part);
    if (!amount || *amount < 0) return std::nullopt;
    seconds = seconds * 60 + *amount;
  }
  if (seconds * 1e6 <= static_cast<double>(longest_time.count())) {
    return Duration(std::llround(seconds * 1e6));
  }
  return std::nullopt;
}

void read_move(std::string_view value, Seat seat, Scoresheet& sheet) {
  const auto time = parse_time(field(value, 2));
  if (!time) {
    throw Error(Error::BadData, fmt::format("move {}: {} is not a time", sheet.moves.size() + 1,
                                            quote(field(value, 2))));
  }
  sheet.add_move({std::string(field(value, 0)), seat, *time});
}

// Black's lead, and perhaps a flag.
void read_result(std::string_view value, Scoresheet& sheet) {
  constexpr double unfinished_in_edax = -127;
  const std::size_t colon = std::min(value.find(':'), value.size());
  std::string_view number = trim(value.substr(0, colon));
  if (number.starts_with('+')) number.remove_prefix(1);
  const double lead = parse_number<double>(number).value_or(NAN);
  if (number.empty() || number == "?" || lead == unfinished_in_edax) return;
  if (std::isnan(lead) || std::abs(lead) > 64) {
    throw Error(Error::BadData, quote(value) + " is not a result from -64 to +64");
  }
  sheet.add_tag("Result", to_string(Score::with_lead(lead)));
  sheet.add_tag("Termination", tag_for(lower_case(value.substr(colon)), result_flags));
}

// BANK/INCREMENT. A clock with more to it, such as an extension, stays as it is written.
void read_clock(Names names, std::string_view value, Scoresheet& sheet) {
  const auto bank = parse_time(field(value, 0));
  const auto increment = parse_time(field(value, 1));
  if (!bank || !increment || !field(value, 2).empty()) return sheet.add_tag(names.first, value);
  if (bank->count() == 0) return;
  sheet.add_tag(names.second, seconds_text(*bank) + "+" + seconds_text(*increment));
}

// Throws for a game that is not plain Othello. In a type, s marks a synchronized pair of games and
// r a random start, which BO then gives.
void check_kind(const std::string& name, std::string_view value) {
  static const std::regex plain_type("s?8?(r[0-9]{0,2})?s?", std::regex::icase);
  const std::string text(trim(value).substr(0, 16));
  if (name == "GM" && lower_case(text) != "othello") {
    throw Error(Error::BadData, "it is a game of " + quote(value) + ", not of Othello");
  }
  if (name == "TY" && !std::regex_match(text, plain_type)) {
    throw Error(Error::BadData, "its type is " + quote(value) + ", and only 8 can be read");
  }
}

// `exact` gets the tags that override those of `sheet`.
void read_property(const std::string& name, std::string_view value, Scoresheet& sheet,
                   Scoresheet& exact) {
  if (name == "B" || name == "W") {
    read_move(value, Seat{name == "B" ? 0 : 1}, sheet);
  } else if (name == "GM" || name == "TY") {
    check_kind(name, value);
  } else if (name == "BO") {
    sheet.start = notation::parse_position(value);
  } else if (name == "RE") {
    read_result(trim(value), sheet);
  } else if (name == "DT") {
    const auto gap = std::min(value.find('_'), value.size());
    sheet.add_tag("Date", value.substr(0, gap));
    sheet.add_tag("Time", value.substr(std::min(gap + 1, value.size())));
  } else if (const auto clock = tag_for(name, clock_properties); !clock.empty()) {
    read_clock({name, clock}, value, sheet);
  } else if (const auto extra = tag_for(name, private_properties); !extra.empty()) {
    exact.add_tag(extra, value);
  } else if (name == "CO" && lower_case(value).starts_with(our_comment)) {
    value.remove_prefix(our_comment.size());
    const auto equals = std::min(value.find('='), value.size());
    exact.add_tag(percent_decoded(value.substr(0, equals)),
                  percent_decoded(value.substr(std::min(equals + 1, value.size()))));
  } else if (name != "C") {  // a comment on a move
    const std::string_view tag = tag_for(name, text_properties);
    sheet.add_tag(tag.empty() ? name : tag, value);
  }
}

// Takes "value]" off the front of `text`.
std::string take_value(std::string_view& text) {
  std::string value;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == ']') {
      text = trim(text.substr(at + 1));
      return value;
    }
    if (text.substr(at, 2) == "\\]" || text.substr(at, 2) == "\\\\") ++at;
    value += text[at] == '\n' ? ' ' : text[at];
  }
  throw Error(Error::BadData, "a [ is never closed");
}

// `text` is what follows the game's "(;".
Scoresheet parse_ggf(std::string_view text) {
  Scoresheet sheet;
  Scoresheet exact;
  for (text = trim(text); !text.starts_with(";)");) {
    if (text.empty()) throw Error(Error::BadData, "it is cut short: there is no closing ;)");
    const auto open = text.find('[');
    const std::string name = upper_case(trim(text.substr(0, open)));
    if (open == std::string_view::npos || name.empty() ||
        name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ") != std::string::npos) {
      throw Error(Error::BadData, quote(text.substr(0, 20)) + " is not a property like B[f5]");
    }
    text.remove_prefix(open + 1);
    read_property(name, take_value(text), sheet, exact);
  }
  if (text.find('[') != std::string_view::npos) {
    throw Error(Error::BadData, "properties follow its end, with no (; to begin another game");
  }
  for (const auto& [name, value] : exact.tags) {
    sheet.tags.erase(name);
    sheet.add_tag(name, value);
  }
  return sheet;
}

// Where the first "(;" outside a value is. `in_value` carries over from line to line.
std::size_t find_game_start(std::string_view line, bool& in_value) {
  if (lower_case(line.substr(0, 5)) == "(;gm[") in_value = false;  // after a game cut short
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (!in_value && line.substr(at, 2) == "(;") return at;
    if (line[at] == '[' || line[at] == ']') in_value = line[at] == '[';
    if (in_value && line[at] == '\\') ++at;
  }
  return std::string_view::npos;
}

// Prints a game's properties, and then as comments the tags that those do not give back exactly.
class GgfPrinter {
 public:
  explicit GgfPrinter(Scoresheet sheet) : sheet_(std::move(sheet)), extras_(sheet_.tags) {}

  std::string print() {
    text_ = "(;GM[Othello]";
    print_date();
    for (const Names& names : text_properties) print_text(names);
    for (const Names& names : clock_properties) print_clock(names);
    const int discs = 64 - sheet_.start.position.empties().size();
    add("TY", sheet_.start == reversi::Board{} ? "8" : fmt::format("8r{}", discs));
    print_result();
    for (const auto& [name, value] : extras_) {
      add("CO", fmt::format("{}{}={}", our_comment, percent_encoded(tag_text(name)),
                            percent_encoded(tag_text(value))));
    }
    add("BO", notation::ggs_board(sheet_.start));
    for (const WrittenMove& move : sheet_.moves) {
      add(move.seat == Seat{0} ? "B" : "W",
          (move.text == "pass" ? "PA" : upper_case(move.text)) +
              (move.time.count() > 0 ? "//" + seconds_text(move.time) : ""));
    }
    return text_ + ";)\n";
  }

 private:
  void add(std::string_view property, std::string_view value) {
    if (!value.empty()) text_ += fmt::format("{}[{}]", property, value);
  }

  // The tag's value with GGF's syntax blanked out, and `also` too. If that changes nothing, the tag
  // needs no comment.
  std::string take(std::string_view tag, char also = ']') {
    const std::string whole = tag_text(sheet_.tag(tag));
    std::string value = whole;
    const auto is_syntax = [&](char c) {
      return c == also || ggf_syntax.find(c) != std::string::npos;
    };
    std::ranges::replace_if(value, is_syntax, ' ');
    if (value == whole) extras_.erase(std::string(tag));
    return value;
  }

  void print_date() {
    std::string date = take("Date", '_');
    if (sheet_.tags.contains("Time")) date += '_' + take("Time");
    if (sheet_.tag("Time").size() == 8 && sheet_.tag("TimeZone").size() == 3) {
      date += '.' + take("TimeZone");
    }
    add("DT", date);
  }

  void print_text(Names names) {
    const std::string value = sheet_.tag(names.second);
    const bool is_number =
        parse_number<double>(value) && value.find_first_not_of("-.0123456789") == std::string::npos;
    if (is_number || !names.second.ends_with("Elo")) add(names.first, take(names.second));
  }

  // A clock that a GGF file brought, such as one with an extension, is under its property's name.
  void print_clock(Names names) {
    const std::string kept = sheet_.tag(names.first);
    if (!kept.empty() && kept.find_first_not_of("0123456789:/") == std::string::npos) {
      return add(names.first, take(names.first));
    }
    const std::string clock = sheet_.tag(names.second);
    const auto parts = split(clock, "+");
    const auto bank = parts.size() == 2 ? parse_time(parts[0]) : std::nullopt;
    const auto increment = parts.size() == 2 ? parse_time(parts[1]) : std::nullopt;
    if (!bank || !increment) return;
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(*bank).count();
    const auto added = std::chrono::floor<std::chrono::seconds>(*increment).count();
    add(names.first, fmt::format("{}:{:02}/{}", seconds / 60, seconds % 60, added));
    if (seconds > 0 && clock == fmt::format("{}+{}", seconds, added)) take(names.second);
  }

  // NBoard refuses the flag :s, so an agreement is only in a comment.
  void print_result() {
    const auto score = Score::parse(sheet_.tag("Result"));
    if (sheet_.tag("Result") == "*") take("Result");
    if (!score) return add("RE", "?");
    if (sheet_.tag("Result") == to_string(Score::with_lead(score->lead()))) take("Result");
    const v1::Ending ending = ending_of(sheet_.tag("Termination"));
    std::string_view flag = ending == v1::ENDING_TIMEOUT ? ":t" : ":r";
    if (ending == v1::ENDING_UNSPECIFIED || ending == v1::ENDING_AGREED) flag = "";
    if (sheet_.tag("Termination") == tag_for(flag, result_flags)) take("Termination");
    add("RE", fmt::format("{:+.3f}{}", std::clamp(score->lead(), -64., 64.), flag));
  }

  Scoresheet sheet_;
  Tags extras_;
  std::string text_;
};

}  // namespace

std::string write_ggf(const v1::GameRecord& record) {
  return GgfPrinter(scoresheet_of(record)).print();
}

void read_ggf(std::istream& input, const OnFound& on_found) {
  std::string text;
  std::int64_t first_line = 0;
  bool in_value = false;
  std::size_t skipped = 0;
  const auto end_game = [&] {
    if (first_line > 0) on_found(first_line, [&] { return parse_ggf(text); });
    if (first_line == 0 &&
        (text.find(";)") != std::string::npos || notation::could_be_othello_game(text))) {
      throw Error(Error::BadData, "its first game does not begin with (;");
    }
    text.clear();
  };
  read_lines(input, [&](std::int64_t number, std::string_view line) {
    while (true) {
      const auto start = find_game_start(line, in_value);
      if (first_line == 0) skip_title(skipped, line.substr(0, start));
      append_line(text, number, line.substr(0, start));
      if (start == std::string_view::npos) return;
      end_game();
      first_line = number;
      line.remove_prefix(start + 2);
    }
  });
  end_game();
}

}  // namespace arbiter::formats
