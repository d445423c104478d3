// Writing GGF.
#include <algorithm>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "formats/codecs.hpp"
#include "formats/ggf.hpp"
#include "formats/scoresheet.hpp"

namespace arbiter::formats {
namespace {

// Empty for an empty value.
std::string property(std::string_view name, std::string_view value) {
  if (value.empty()) return {};
  std::string text = std::string(name) + '[';
  for (const char c : tag_text(value)) {
    if (c == ']' || c == '\\') text += '\\';
    text += c;
  }
  return text + ']';
}

// "90+0.1" as "1:30/0.1". Empty for a clock in any other form.
std::string clock_value(std::string_view clock) {
  const auto parts = split(clock, "+");
  if (parts.size() != 2 || !parse_number<double>(parts[1])) return {};
  const auto point = std::min(parts[0].find('.'), parts[0].size());
  const auto seconds = parse_number<int>(parts[0].substr(0, point));
  if (!seconds) return {};
  return fmt::format("{}:{:02}{}/{}", *seconds / 60, *seconds % 60, parts[0].substr(point),
                     parts[1]);
}

std::string result_value(const Scoresheet& sheet) {
  const auto score = Score::parse(sheet.tag("Result"));
  if (!score) return "?";
  const v1::Ending ending = ending_of(sheet.tag("Termination"));
  std::string_view cause = ending == v1::ENDING_TIMEOUT ? ":t" : ":r";
  if (ending == v1::ENDING_UNSPECIFIED) cause = "";
  return fmt::format("{:+.3f}{}", score->lead(), cause);
}

// Properties that a GGF file brought and that have no PGN name, such as TI with an extension.
bool is_kept_property(std::string_view tag) {
  const bool has_meaning = std::ranges::count(ggf::text_properties, tag, &ggf::Names::first) > 0 ||
                           tag == "GM" || tag == "TY" || tag == "BO" || tag == "RE" || tag == "DT";
  return tag.size() == 2 && tag.find_first_not_of(ggf::capitals) == std::string::npos &&
         !has_meaning;
}

}  // namespace

std::string write_ggf(const v1::GameRecord& record) {
  const Scoresheet sheet = scoresheet_of(record);
  const std::string time = sheet.tag("Time");
  std::string text = "(;GM[Othello]";
  text += property("DT", sheet.tag("Date") + (time.empty() ? "" : "_" + time));
  for (const auto& [name, tag] : ggf::text_properties) text += property(name, sheet.tag(tag));
  for (const auto& [name, tag] : ggf::clock_properties) {
    text += property(name, clock_value(sheet.tag(tag)));
  }
  for (const auto& [tag, value] : sheet.tags) {
    if (is_kept_property(tag)) text += property(tag, value);
  }
  text += fmt::format("TY[8]RE[{}]BO[{} *]", result_value(sheet), ggf::start_board);
  for (const WrittenMove& move : sheet.moves) {
    text += fmt::format("{}[{}{}]", move.seat == Seat{0} ? 'B' : 'W',
                        move.text == "pass" ? "PA" : upper_case(move.text),
                        move.time.count() > 0 ? "//" + seconds_text(move.time) : "");
  }
  return text + ";)\n";
}

}  // namespace arbiter::formats
