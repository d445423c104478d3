// A thin layer over one SQLite connection. Every failure throws an Error that names the file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

namespace arbiter {

class Database;

// In place of a file, for a store that lasts as long as the process.
inline constexpr const char* in_memory = ":memory:";

// Bytes to bind as a blob, not as text.
struct Blob {
  std::string_view bytes;
};

// The rows of a query. A column's text is valid until the next row.
class Rows {
 public:
  Rows(Database& database, sqlite3_stmt* statement);

  bool next();
  [[nodiscard]] std::int64_t integer(int column) const;
  [[nodiscard]] std::string_view text(int column) const;

  // A blob as a protobuf message, or nothing if it is not one.
  template <typename Message>
  [[nodiscard]] std::optional<Message> message(int column) const {
    std::optional<Message> result(std::in_place);
    const std::string_view bytes = text(column);
    if (!result->ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) result.reset();
    return result;
  }

  // Before the first row. The index counts from 1.
  void bind(int index, std::int64_t value);
  void bind(int index, std::string_view value);
  void bind(int index, Blob value);

 private:
  Database* database_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;  // reset, not freed
};

class Database {
 public:
  // A new file is for its owner alone.
  explicit Database(std::filesystem::path file);

  // One statement, with a value for each `?`. It is compiled once and kept, so the same text must
  // not be queried again while its rows are in use.
  template <typename... Values>
  Rows query(std::string_view sql, const Values&... values) {
    Rows rows(*this, compiled(sql));
    [[maybe_unused]] int index = 0;
    (rows.bind(++index, values), ...);
    return rows;
  }

  template <typename... Values>
  void run(std::string_view sql, const Values&... values) {
    query(sql, values...).next();
  }

  // The first column of the first row, or 0 if there is none.
  template <typename... Values>
  std::int64_t integer(std::string_view sql, const Values&... values) {
    Rows rows = query(sql, values...);
    return rows.next() ? rows.integer(0) : 0;
  }

  // Stops SQLite from checkpointing after this connection's commits. `pages` is set to the length
  // of the write-ahead log instead, and must outlive the connection's last commit.
  void report_log_length(int& pages);

  // While the result lives, all queries see the database as it is now.
  [[nodiscard]] Rows hold_snapshot();

  // Replaces this database with the other, page by page.
  void copy_from(Database& source);

  void run_script(const char* sql);
  [[nodiscard]] bool in_transaction() const;
  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  [[nodiscard]] std::string name() const;

 private:
  friend class Rows;

  sqlite3_stmt* compiled(std::string_view sql);
  void check(int code) const;

  std::filesystem::path file_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
  std::map<std::string, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>, std::less<>>
      statements_;
};

// False if `read` met a damaged row or page. Any other failure is thrown.
bool survives_damage(const std::function<void()>& read);

}  // namespace arbiter
