#include "exports/spreadsheet.hpp"

#include <algorithm>
#include <new>

#include <boost/algorithm/string/replace.hpp>
#include <csv.h>

#include <arbiter/text.hpp>

namespace arbiter::exports {
namespace {

struct SheetReader {
  static void end_cell(void* text, std::size_t size, void* reader) {
    std::string cell = size == 0 ? "" : std::string(static_cast<const char*>(text), size);
    boost::replace_all(cell, "\u00a0", " ");
    static_cast<SheetReader*>(reader)->row.cells.emplace_back(trim(cell));
  }

  static void end_row(int /*ending*/, void* reader) {
    auto& [rows, row] = *static_cast<SheetReader*>(reader);
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (!row.cells.empty()) rows.push_back(row);
    row = {row.number + 1};
  }

  std::vector<SheetRow> rows;
  SheetRow row{1};
};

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
  std::vector<SheetRow> best;
  int best_rating = 0;
  for (const char separator : {',', ';', '\t', '|'}) {
    const std::vector<SheetRow> rows = rows_of(text, separator);
    for (auto row = rows.begin(); row != rows.end() && row - rows.begin() <= max_title_rows;
         ++row) {
      const int rating = rate(*row);
      if (rating <= best_rating) continue;
      best_rating = rating;
      best.assign(row, rows.end());
    }
  }
  return best;
}

bool is_workbook(const std::filesystem::path& file) {
  const std::string extension = lower_case(file.extension().native());
  return extension.starts_with(".xls") || extension == ".ods" || extension == ".numbers";
}

}  // namespace arbiter::exports
