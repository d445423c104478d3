#include <algorithm>

#include "fuzz.hpp"
#include "rescue/raw_rows.hpp"

// The input serves as the database and as its log, which have different marks at their start.
void fuzz(std::string_view input) {
  const auto read = [&](std::uint64_t offset, std::size_t size) {
    return std::string(input.substr(std::min(offset, input.size()), size));
  };
  const arbiter::RawFile file{read, input.size()};
  const arbiter::RawScan scan = arbiter::scan_rows(file, file, [](const arbiter::RawRow& row) {
    require(row.types.size() == row.values.size());
  });
  require(scan.lost_pages <= scan.pages);
}
