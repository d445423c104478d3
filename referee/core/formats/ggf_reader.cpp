// Reading GGF.
#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "formats/codecs.hpp"
#include "formats/ggf.hpp"
#include "formats/lines.hpp"
#include "formats/scoresheet.hpp"
#include "game/time_control.hpp"

namespace arbiter::formats {
namespace {

using ggf::Names;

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

void read_board(std::string_view value, Scoresheet& sheet) {
  const std::string standard = join(split(ggf::start_board), "");
  const std::string given = upper_case(join(split(value), ""));
  sheet.white_first = given == standard + 'O';
  if (!sheet.white_first && given != standard + '*') {
    throw Error(Error::BadData, "its BO is not the standard start, and only that can be read");
  }
}

// Black's lead, and :r if the loser resigned, :t if it ran out of time, :s for an agreed score.
void read_result(std::string_view value, Scoresheet& sheet) {
  std::string_view number = trim(value.substr(0, value.find(':')));
  if (number.empty() || number == "?") return;
  if (number.starts_with('+')) number.remove_prefix(1);
  const double lead = parse_number<double>(number).value_or(NAN);
  if (std::isnan(lead) || std::abs(lead) > 64) {
    throw Error(Error::BadData, quote(value) + " is not a result from -64 to +64");
  }
  sheet.add_tag("Result", to_string(Score{32 + lead / 2, 32 - lead / 2}));
  if (lower_case(value).ends_with(":r")) sheet.tags.emplace("Termination", "resigned");
  if (lower_case(value).ends_with(":t")) sheet.tags.emplace("Termination", "timeout");
}

// BANK/INCREMENT. A clock with more to it, such as an extension, stays as it is written.
void read_clock(Names names, std::string_view value, Scoresheet& sheet) {
  const auto bank = parse_time(field(value, 0));
  const auto increment = parse_time(field(value, 1));
  if (!bank || !increment || !field(value, 2).empty()) return sheet.add_tag(names.first, value);
  if (bank->count() == 0) return;
  sheet.add_tag(names.second, seconds_text(*bank) + "+" + seconds_text(*increment));
}

void read_property(const std::string& name, std::string_view value, Scoresheet& sheet) {
  const auto* const text = std::ranges::find(ggf::text_properties, name, &Names::first);
  const auto* const clock = std::ranges::find(ggf::clock_properties, name, &Names::first);
  if (name == "B" || name == "W") {
    read_move(value, Seat{name == "B" ? 0 : 1}, sheet);
  } else if (name == "GM") {
    if (lower_case(trim(value)) != "othello") {
      throw Error(Error::BadData, "it is a game of " + quote(value) + ", not of Othello");
    }
  } else if (name == "TY") {
    const std::string type = lower_case(trim(value));
    if (type.find_first_not_of("s8") != std::string::npos) {
      throw Error(Error::BadData, "its type is " + quote(value) + ", and only 8 can be read");
    }
  } else if (name == "BO") {
    read_board(value, sheet);
  } else if (name == "RE") {
    read_result(trim(value), sheet);
  } else if (name == "DT") {
    const auto gap = std::min(value.find('_'), value.size());
    sheet.add_tag("Date", value.substr(0, gap));
    sheet.add_tag("Time", value.substr(std::min(gap + 1, value.size())));
  } else if (clock != ggf::clock_properties.end()) {
    read_clock(*clock, value, sheet);
  } else if (name != "C") {  // a comment
    if (name == "EN") sheet.tags.erase("Termination");
    sheet.add_tag(text != ggf::text_properties.end() ? text->second : name, value);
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
v1::GameRecord parse_ggf(std::string_view text) {
  Scoresheet sheet;
  for (text = trim(text); !text.starts_with(";)");) {
    if (text.empty()) throw Error(Error::BadData, "it is cut short: there is no closing ;)");
    const auto open = text.find('[');
    const std::string name = upper_case(trim(text.substr(0, open)));
    if (open == std::string_view::npos || name.empty() ||
        name.find_first_not_of(ggf::capitals) != std::string::npos) {
      throw Error(Error::BadData, quote(text.substr(0, 20)) + " is not a property like B[f5]");
    }
    text.remove_prefix(open + 1);
    read_property(name, take_value(text), sheet);
  }
  if (text.find('[') != std::string_view::npos) {
    throw Error(Error::BadData, "properties follow its end, with no (; to begin another game");
  }
  return record_of(std::move(sheet));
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

}  // namespace

void read_ggf(std::istream& input, const OnFound& on_found) {
  std::string text;
  std::int64_t first_line = 0;
  bool in_value = false;
  std::size_t skipped = 0;
  const auto end_game = [&] {
    if (first_line > 0) on_found(first_line, [&] { return parse_ggf(text); });
    if (first_line == 0 && text.find(";)") != std::string::npos) {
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
