#include "exports/roster_columns.hpp"

#include <algorithm>
#include <cctype>
#include <regex>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "entries/tournament_source.hpp"
#include "text/encoding.hpp"

namespace arbiter::exports {
namespace {

constexpr std::size_t max_cell_bytes = 400;  // of the cells that are read

}  // namespace

std::string heading_key(std::string_view heading) {
  std::string key = lower_case(fold_width(heading));
  std::erase_if(key, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; });
  return key;
}

RosterColumns::RosterColumns(const SheetRow& headings) {
  for (std::size_t index = 0; index < headings.cells.size(); ++index) {
    places_.try_emplace(heading_key(headings.cells[index]), index);
  }
}

bool RosterColumns::has(const Headings& headings) const {
  return std::ranges::any_of(headings, [&](const auto& heading) { return place(heading); });
}

std::string RosterColumns::whole_cell(const SheetRow& row, const std::string& heading) const {
  const auto* index = place(heading);
  return index != nullptr && *index < row.cells.size() ? row.cells[*index] : "";
}

std::string RosterColumns::cell(const SheetRow& row, const Headings& headings) const {
  for (const std::string& heading : headings) {
    const std::string text = whole_cell(row, heading);
    if (text.size() > max_cell_bytes || text.find('\n') != std::string::npos) {
      throw Error(Error::BadData,
                  fmt::format("its {} has a line break or over {} bytes; is a quotation mark "
                              "left open?",
                              heading, max_cell_bytes));
    }
    if (!text.empty()) return tournament::standard_name(text);
  }
  return "";
}

std::string RosterColumns::id(const SheetRow& row, const Headings& headings) const {
  static const std::regex kept(R"re('(.+)|="(.+)"|(\d+)[.,]0+)re");
  static const std::regex rounded(R"(\d([.,]\d+)?[eE]\+\d+)");
  std::string text = fold_width(cell(row, headings));
  if (std::regex_match(text, rounded)) {
    throw Error(Error::BadData, "a spreadsheet has rounded the id " + quote(text) +
                                    "; format that column as text, or use the file as it came");
  }
  std::smatch parts;
  return std::regex_match(text, parts, kept) ? parts.format("$1$2$3") : text;
}

const std::size_t* RosterColumns::place(const std::string& heading) const {
  const auto found = places_.find(heading_key(heading));
  return found == places_.end() ? nullptr : &found->second;
}

int rate_headings(const SheetRow& row) {
  const RosterColumns columns(row);
  const auto count = [&](std::initializer_list<Headings> kinds) {
    return static_cast<int>(
        std::ranges::count_if(kinds, [&](const Headings& kind) { return columns.has(kind); }));
  };
  const int ids = count({column::own_id, column::school_id, column::user_name, column::github_name,
                         column::email_address});
  return ids == 0 ? 0 : ids + count({column::full_name, column::first_name, column::last_name});
}

std::optional<double> decimal_in(std::string_view cell) {
  // Canvas separates the thousands, as in "1,000.00", "1.000,00" or "1 000,00".
  static const std::regex thousands(R"((\d{1,3})([,. ])(\d{3})(?!\2)([,.]\d{1,6}))");
  std::string text = fold_width(cell);
  if (std::smatch parts; std::regex_match(text, parts, thousands)) text = parts.format("$1$3$4");
  std::ranges::replace(text, ',', '.');
  const auto number = parse_number<double>(text);
  return number && *number >= 0 && *number <= 1e6 ? number : std::nullopt;
}

}  // namespace arbiter::exports
