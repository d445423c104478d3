// A table as a spreadsheet saves it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace arbiter::exports {

struct SheetRow {
  int number = 0;  // as the spreadsheet shows it, from 1
  std::vector<std::string> cells{};
};

// The rows of CSV text from its headings on, without empty rows or spaces around a cell. Cells may
// be separated by commas, semicolons, tabs or bars, and a title may come first: the headings are
// the early row that `rate` likes best. Empty if it gives every such row 0. Throws
// Error::OverLimit for too many rows or columns.
std::vector<SheetRow> read_sheet(std::string_view text,
                                 const std::function<int(const SheetRow&)>& rate);

// Whether it is named like a spreadsheet program's own file, which is not CSV.
bool is_workbook(const std::filesystem::path& file);

}  // namespace arbiter::exports
