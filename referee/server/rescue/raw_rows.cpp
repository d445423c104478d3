#include "rescue/raw_rows.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <set>
#include <utility>

#include <arbiter/error.hpp>

#include "store/database.hpp"

namespace arbiter {
namespace {

constexpr std::size_t file_header_bytes = 100;
constexpr std::size_t log_header_bytes = 32;
constexpr std::size_t frame_header_bytes = 24;
constexpr std::size_t default_page_bytes = 4096;
constexpr std::uint64_t max_row_bytes = 1'000'000'000;  // SQLite's own limit

enum PageKind : std::uint8_t { IndexInterior = 2, IndexLeaf = 10, TableLeaf = 13 };

[[noreturn]] void torn() { throw Error(Error::BadData, "a row is not whole"); }

// Takes values from the front of some bytes.
struct ByteCursor {
  std::string_view rest;

  std::string_view take(std::uint64_t count) {
    if (count > rest.size()) torn();
    const std::string_view taken = rest.substr(0, count);
    rest.remove_prefix(count);
    return taken;
  }

  std::uint64_t big_endian(std::size_t count) {
    std::uint64_t value = 0;
    for (const unsigned char byte : take(count)) value = value << 8U | byte;
    return value;
  }

  std::uint64_t varint() {
    std::uint64_t value = 0;
    for (int count = 0; count < 8; ++count) {
      const std::uint64_t byte = big_endian(1);
      value = value << 7U | (byte & 0x7fU);
      if (byte < 0x80) return value;
    }
    return value << 8U | big_endian(1);
  }
};

// 0 past the end.
std::uint32_t number_at(std::string_view bytes, std::size_t offset, std::size_t count = 4) {
  if (offset + count > bytes.size()) return 0;
  return static_cast<std::uint32_t>(ByteCursor{bytes.substr(offset)}.big_endian(count));
}

bool is_blank(std::string_view page) {
  return page.find_first_not_of('\0') == std::string_view::npos;
}

bool is_page_size(std::size_t bytes) {
  return bytes >= 512 && bytes <= 65536 && std::has_single_bit(bytes);
}

bool has_header(std::string_view page) { return page.starts_with("SQLite format 3"); }

using LogChecksum = std::array<std::uint32_t, 2>;

LogChecksum add_to_checksum(LogChecksum sum, std::string_view bytes, bool big_endian) {
  const auto word = [&](std::size_t offset) {
    return big_endian ? number_at(bytes, offset) : __builtin_bswap32(number_at(bytes, offset));
  };
  for (std::size_t offset = 0; offset < bytes.size(); offset += 8) {
    sum[0] += word(offset) + sum[1];
    sum[1] += word(offset + 4) + sum[0];
  }
  return sum;
}

// The pages of the database, each from the log if that has a newer one. They count from 1.
class RawPages {
 public:
  RawPages(const RawFile& database, const RawFile& log) : database_(database), log_(log) {
    const std::string header = database.read(0, file_header_bytes);
    const std::size_t stated = number_at(header, 16, 2) == 1 ? 65536 : number_at(header, 16, 2);
    if (has_header(header) && is_page_size(stated)) size_ = stated;
    for (std::uint64_t number = 1; (number - 1) * size_ < database.size; ++number) {
      numbers_.insert(numbers_.end(), number);
    }
    read_log();
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const std::set<std::uint64_t>& numbers() const { return numbers_; }

  // Short or empty if it is cut off.
  [[nodiscard]] std::string page(std::uint64_t number) const {
    if (!numbers_.contains(number)) return {};
    const auto newer = in_log_.find(number);
    return newer != in_log_.end() ? log_.read(newer->second, size_)
                                  : database_.read((number - 1) * size_, size_);
  }

 private:
  // A frame's checksum goes on from the one before it. Taking that as it is stored, and not as it
  // was worked out, lets the frames after a damaged one count.
  void read_log() {
    const std::string header = log_.read(0, log_header_bytes);
    const std::uint32_t magic = number_at(header, 0);
    if (header.size() < log_header_bytes || (magic | 1U) != 0x377f0683) return;
    const bool big_endian = (magic & 1U) != 0;
    LogChecksum stored{number_at(header, 24), number_at(header, 28)};
    std::map<std::uint64_t, std::uint64_t> uncommitted;
    const std::size_t frame_bytes = frame_header_bytes + size_;
    for (std::uint64_t at = log_header_bytes; at + frame_bytes <= log_.size; at += frame_bytes) {
      std::string frame = log_.read(at, frame_bytes);
      frame.resize(frame_bytes);
      const std::string_view bytes = frame;
      const LogChecksum sum =
          add_to_checksum(add_to_checksum(stored, bytes.substr(0, 8), big_endian),
                          bytes.substr(frame_header_bytes), big_endian);
      stored = {number_at(frame, 16), number_at(frame, 20)};
      const bool same_salts = frame.compare(8, 8, header, 16, 8) == 0;
      if (!same_salts || sum != stored || number_at(frame, 0) == 0) continue;
      uncommitted[number_at(frame, 0)] = at + frame_header_bytes;
      if (number_at(frame, 4) == 0) continue;
      for (const auto& [number, offset] : std::exchange(uncommitted, {})) {
        in_log_[number] = offset;
        numbers_.insert(number);
      }
    }
  }

  const RawFile& database_;
  const RawFile& log_;
  std::size_t size_ = default_page_bytes;
  std::set<std::uint64_t> numbers_;
  std::map<std::uint64_t, std::uint64_t> in_log_;  // each page's offset
};

// They may still hold rows that were deleted or replaced.
std::set<std::uint64_t> free_pages(const RawPages& pages, std::uint64_t trunk) {
  std::set<std::uint64_t> free;
  while (trunk != 0 && free.insert(trunk).second) {
    const std::string page = pages.page(trunk);
    const std::size_t leaves = std::min<std::size_t>(number_at(page, 4), page.size() / 4);
    for (std::size_t leaf = 0; leaf < leaves; ++leaf) free.insert(number_at(page, 8 + 4 * leaf));
    trunk = number_at(page, 0);
  }
  return free;
}

// A cell holds the start of its row, and a chain of overflow pages the rest. No page is in two
// chains, so `chained` also keeps a loop from being followed.
std::string read_payload(const RawPages& pages, ByteCursor cell, std::uint64_t size, bool in_table,
                         std::set<std::uint64_t>& chained) {
  const std::size_t usable = pages.size();
  const std::size_t max_local = in_table ? usable - 35 : (usable - 12) * 64 / 255 - 23;
  if (size <= max_local) return std::string(cell.take(size));
  if (size > max_row_bytes) torn();
  const std::size_t min_local = (usable - 12) * 32 / 255 - 23;
  const std::size_t filling = min_local + (size - min_local) % (usable - 4);
  std::string payload(cell.take(filling <= max_local ? filling : min_local));
  for (std::uint64_t next = cell.big_endian(4); payload.size() < size;) {
    const std::string page = pages.page(next);
    if (is_blank(page) || !chained.insert(next).second) torn();
    ByteCursor overflow{page};
    next = overflow.big_endian(4);
    payload += overflow.take(std::min<std::uint64_t>(size - payload.size(), usable - 4));
  }
  return payload;
}

void add_value(RawRow& row, std::uint64_t serial_type, ByteCursor& body) {
  constexpr std::array<std::size_t, 8> widths{0, 1, 2, 3, 4, 6, 8, 8};
  RawRow::Value& value = row.values.emplace_back();
  if (serial_type >= 12) {
    row.types += serial_type % 2 == 0 ? 'b' : 't';
    value.bytes = body.take((serial_type - 12) / 2);
  } else if (serial_type == 8 || serial_type == 9) {
    row.types += 'i';
    value.integer = serial_type == 9 ? 1 : 0;
  } else if (serial_type == 0) {
    row.types += 'n';
  } else if (serial_type < widths.size()) {
    row.types += serial_type == 7 ? 'r' : 'i';
    const std::size_t unused_bits = 64 - 8 * widths.at(serial_type);
    const std::uint64_t bits = body.big_endian(widths.at(serial_type)) << unused_bits;
    value.integer = static_cast<std::int64_t>(bits) >> unused_bits;
  } else {
    torn();
  }
}

void read_values(std::string_view payload, RawRow& row) {
  ByteCursor body{payload};
  ByteCursor header{body.take(ByteCursor{payload}.varint())};
  header.varint();
  while (!header.rest.empty()) add_value(row, header.varint(), body);
  if (!body.rest.empty()) torn();
}

void scan_page(const RawPages& pages, std::string_view page, std::size_t start,
               std::set<std::uint64_t>& chained, const std::function<void(const RawRow&)>& on_row) {
  const std::uint32_t kind = number_at(page, start, 1);
  if (kind != IndexInterior && kind != IndexLeaf && kind != TableLeaf) return;
  const std::size_t pointers = start + (kind == IndexInterior ? 12 : 8);
  const std::size_t cells = std::min<std::size_t>(number_at(page, start + 3, 2), page.size() / 2);
  for (std::size_t index = 0; index < cells; ++index) {
    const std::size_t offset = number_at(page, pointers + 2 * index, 2);
    if (offset < pointers || offset >= page.size()) continue;
    RawRow row;
    std::string payload;
    const bool whole = survives_damage([&] {
      ByteCursor cell{page.substr(offset)};
      if (kind == IndexInterior) cell.take(4);
      const std::uint64_t size = cell.varint();
      if (kind == TableLeaf) row.rowid = static_cast<std::int64_t>(cell.varint());
      payload = read_payload(pages, cell, size, kind == TableLeaf, chained);
      read_values(payload, row);
    });
    if (whole) on_row(row);
  }
}

}  // namespace

RawScan scan_rows(const RawFile& database, const RawFile& log,
                  const std::function<void(const RawRow&)>& on_row) {
  const RawPages pages(database, log);
  std::string header = pages.page(1);
  if (!has_header(header)) header.clear();
  RawScan scan{.pages = std::max<std::uint64_t>(number_at(header, 28), pages.numbers().size()),
               .user_version = number_at(header, 60),
               .application_id = number_at(header, 68)};
  scan.lost_pages = scan.pages - pages.numbers().size();
  const std::set<std::uint64_t> free = free_pages(pages, number_at(header, 32));
  std::set<std::uint64_t> chained;
  for (const std::uint64_t number : pages.numbers()) {
    if (free.contains(number)) continue;
    const std::string page = pages.page(number);
    // SQLite never uses the page on which it takes its locks.
    const bool is_lock_page = (number - 1) * pages.size() == std::uint64_t{1} << 30U;
    if (page.size() < pages.size() || (is_blank(page) && !is_lock_page)) ++scan.lost_pages;
    scan_page(pages, page, number == 1 ? file_header_bytes : 0, chained, on_row);
  }
  return scan;
}

}  // namespace arbiter
