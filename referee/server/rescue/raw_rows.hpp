// Reads the rows of a SQLite file page by page, as https://sqlite.org/fileformat2.html lays them
// out. SQLite itself gives up on a file with a cut end, and loses every page below a damaged one.
// Its own recovery code is not in the library that systems ship.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace arbiter {

// Gives fewer bytes than `size` where the file ends or cannot be read.
using ReadAt = std::function<std::string(std::uint64_t offset, std::size_t size)>;

struct RawFile {
  ReadAt read;
  std::uint64_t size = 0;
};

struct RawRow {
  struct Value {
    std::int64_t integer = 0;
    std::string_view bytes{};
  };

  std::optional<std::int64_t> rowid;  // none in an index, or in a table WITHOUT ROWID
  std::string types{};  // a letter for each value: n(ull), i(nteger), r(eal), t(ext) or b(lob)
  std::vector<Value> values{};
};

struct RawScan {
  std::uint64_t pages = 0;
  std::uint64_t lost_pages = 0;  // zeroed, unreadable or cut off
  // From the header, and 0 if that is lost.
  std::uint32_t user_version = 0;
  std::uint32_t application_id = 0;
};

// Gives each row that is whole, of any table or index, with the commits in the write-ahead log
// applied. Any bytes will do.
RawScan scan_rows(const RawFile& database, const RawFile& log,
                  const std::function<void(const RawRow&)>& on_row);

}  // namespace arbiter
