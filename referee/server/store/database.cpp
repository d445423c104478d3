#include "store/database.hpp"

#include <system_error>

#include <fcntl.h>
#include <sqlite3.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "files/descriptor.hpp"

namespace arbiter {
namespace {

constexpr int busy_timeout_ms = 5000;

// SQLite, as Debian builds it, takes a name that begins with "file:" for a URI.
std::filesystem::path literal_name(const std::filesystem::path& file) {
  return file.string().starts_with("file:") ? "." / file : file;
}

// The file holds the secrets of games under way, and SQLite would let everyone read it. Its log
// takes the same permissions. Whatever goes wrong here, opening the database reports.
void create_privately(const std::filesystem::path& file) {
  const Descriptor made(::open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
}

}  // namespace

Rows::Rows(Database& database, sqlite3_stmt* statement)
    : database_(&database), statement_(statement, sqlite3_reset) {}

bool Rows::next() {
  const int code = sqlite3_step(statement_.get());
  if (code != SQLITE_ROW && code != SQLITE_DONE) database_->check(code);
  return code == SQLITE_ROW;
}

std::int64_t Rows::integer(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

std::string_view Rows::text(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

void Rows::bind(int index, std::int64_t value) {
  database_->check(sqlite3_bind_int64(statement_.get(), index, value));
}

// SQLite takes a null pointer, which an empty view may have, for NULL.
void Rows::bind(int index, std::string_view value) {
  database_->check(sqlite3_bind_text64(statement_.get(), index, value.empty() ? "" : value.data(),
                                       value.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Rows::bind(int index, Blob value) {
  database_->check(sqlite3_bind_blob64(statement_.get(), index,
                                       value.bytes.empty() ? "" : value.bytes.data(),
                                       value.bytes.size(), SQLITE_TRANSIENT));
}

Database::Database(std::filesystem::path file)
    : file_(std::move(file)), connection_(nullptr, sqlite3_close) {
  if (file_ != in_memory) create_privately(file_);
  if (std::error_code absent; std::filesystem::is_other(file_, absent)) {
    throw Error(Error::BadData, name() + " is not a file");
  }
  sqlite3* opened = nullptr;
  const int code =
      sqlite3_open_v2(literal_name(file_).c_str(), &opened,
                      SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
  connection_.reset(opened);
  check(code);
  sqlite3_busy_timeout(opened, busy_timeout_ms);
}

void Database::report_log_length(int& pages) {
  const auto hook = [](void* length, sqlite3* /*connection*/, const char* /*schema*/, int now) {
    *static_cast<int*>(length) = now;
    return SQLITE_OK;
  };
  sqlite3_wal_hook(connection_.get(), hook, &pages);
}

Rows Database::hold_snapshot() {
  Rows rows = query("SELECT 1 FROM sqlite_schema");
  rows.next();
  return rows;
}

// One step is one read of the source, so that no write can make the copy start again.
void Database::copy_from(Database& source) {
  sqlite3_backup* const backup =
      sqlite3_backup_init(connection_.get(), "main", source.connection_.get(), "main");
  if (backup == nullptr) check(sqlite3_errcode(connection_.get()));
  const int code = sqlite3_backup_step(backup, -1);
  sqlite3_backup_finish(backup);
  if (code != SQLITE_DONE) check(code & 0xff);  // without the details of an extended code
}

void Database::run_script(const char* sql) {
  check(sqlite3_exec(connection_.get(), sql, nullptr, nullptr, nullptr));
}

bool Database::in_transaction() const { return sqlite3_get_autocommit(connection_.get()) == 0; }

std::string Database::name() const { return "the database " + printable(file_.string()); }

sqlite3_stmt* Database::compiled(std::string_view sql) {
  auto found = statements_.find(sql);
  if (found == statements_.end()) {
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v3(connection_.get(), sql.data(), static_cast<int>(sql.size()),
                             SQLITE_PREPARE_PERSISTENT, &statement, nullptr));
    found = statements_.try_emplace(std::string(sql), statement, sqlite3_finalize).first;
  }
  return found->second.get();
}

void Database::check(int code) const {
  const auto cause = [&] {
    return std::generic_category().message(sqlite3_system_errno(connection_.get()));
  };
  switch (code) {
    case SQLITE_OK:
      return;
    case SQLITE_BUSY:
      throw Error(Error::Unavailable, name() + " is locked by another program");
    case SQLITE_FULL:
      throw Error(Error::Failed, "cannot write " + name() + ": the disk is full");
    case SQLITE_IOERR:
      throw Error(Error::Failed, "cannot read or write " + name() + ", whose disk may be full: " +
                                     sqlite3_errmsg(connection_.get()));
    case SQLITE_CANTOPEN:
      throw Error(Error::Failed, "cannot open " + name() + ": " + cause());
    case SQLITE_NOTADB:
    case SQLITE_CORRUPT:
      throw Error(Error::BadData,
                  "cannot read " + name() + ": " + sqlite3_errmsg(connection_.get()) +
                      "; `arbiter db salvage` copies what is left of a damaged one");
    default:
      throw Error(Error::Failed, "cannot use " + name() + ": " + sqlite3_errmsg(connection_.get()));
  }
}

bool survives_damage(const std::function<void()>& read) {
  try {
    read();
    return true;
  } catch (const Error& error) {
    if (error.kind() != Error::BadData) throw;
    return false;
  }
}

}  // namespace arbiter
