#include "exports/spreadsheet.hpp"

#include <algorithm>
#include <new>

#include <boost/algorithm/string/replace.hpp>
#include <csv.h>
#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

namespace arbiter::exports {
namespace {

constexpr std::size_t max_rows = 10'000;
constexpr std::size_t max_columns = 10'000;

// It keeps one row and one cell past the limits, to show that there were more.
struct SheetReader {
  static void end_cell(void* text, std::size_t size, void* reader) {
    std::vector<std::string>& cells = static_cast<SheetReader*>(reader)->row.cells;
    if (cells.size() > max_columns || (cells.size() == max_columns && size == 0)) return;
    std::string cell = size == 0 ? "" : std::string(static_cast<const char*>(text), size);
    boost::replace_all(cell, "\u00a0", " ");
    cells.emplace_back(trim(cell));
  }

  static void end_row(int /*ending*/, void* reader) {
    auto& [rows, row] = *static_cast<SheetReader*>(reader);
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (!row.cells.empty() && rows.size() <= max_rows) rows.push_back(row);
    row = {row.number + 1};
  }

  std::vector<SheetRow> rows;
  SheetRow row{1};
};

void require_within_limits(const std::vector<SheetRow>& rows) {
  const auto is_too_wide = [](const SheetRow& row) { return row.cells.size() > max_columns; };
  if (rows.size() <= max_rows && std::ranges::none_of(rows, is_too_wide)) return;
  throw Error(Error::OverLimit,
              fmt::format("it is over the limit of {} rows or {} columns", max_rows, max_columns));
}

std::vector<SheetRow> rows_of(std::string_view text, char separator) {
  SheetReader reader;
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  csv_set_delim(&parser, separator);
  csv_set_blk_size(&parser, 1 << 16);
  // Its own idea of a space includes the tab.
  csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  const std::size_t read = csv_parse(&parser, text.data(), text.size(), SheetReader::end_cell,
                                     SheetReader::end_row, &reader);
  csv_fini(&parser, SheetReader::end_cell, SheetReader::end_row, &reader);
  csv_free(&parser);
  if (read < text.size()) throw std::bad_alloc();  // it forgives all else
  return std::move(reader.rows);
}

}  // namespace

std::vector<SheetRow> read_sheet(std::string_view text,
                                 const std::function<int(const SheetRow&)>& rate) {
  constexpr std::ptrdiff_t max_title_rows = 20;
  char best_separator = 0;
  std::ptrdiff_t titles = 0;
  int best_rating = 0;
  for (const char separator : {',', ';', '\t', '|'}) {
    const std::vector<SheetRow> rows = rows_of(text, separator);
    for (std::ptrdiff_t index = 0; index < std::ssize(rows) && index <= max_title_rows; ++index) {
      const int rating = rate(rows[index]);
      if (rating <= best_rating) continue;
      best_rating = rating;
      best_separator = separator;
      titles = index;
    }
  }
  if (best_rating == 0) return {};
  std::vector<SheetRow> rows = rows_of(text, best_separator);
  require_within_limits(rows);
  rows.erase(rows.begin(), rows.begin() + titles);
  return rows;
}

bool is_workbook(const std::filesystem::path& file) {
  const std::string extension = lower_case(file.extension().native());
  return extension.starts_with(".xls") || extension == ".ods" || extension == ".numbers";
}

}  // namespace arbiter::exports
