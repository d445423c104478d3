#include "store/backup.hpp"

#include <arbiter/text.hpp>

#include "files/scratch_folder.hpp"

namespace arbiter {

namespace fs = std::filesystem;

void make_database_file(const fs::path& file, const std::function<void(const fs::path&)>& fill) {
  // SQLite would apply a log that is left from another database to this one.
  for (const fs::path& path : {file, fs::path(file).concat("-wal")}) {
    std::error_code absent;
    if (!fs::exists(path, absent) || (fs::is_regular_file(path) && fs::is_empty(path))) continue;
    throw Error(Error::Refused, printable(path.string()) +
                                    " exists already; name a new file for the copy, and the "
                                    "database to copy with --db");
  }
  const std::string failure = "cannot write " + printable(file.string());
  try {
    const ScratchFolder scratch(fs::absolute(file).parent_path());
    const fs::path draft = scratch.path() / "draft.db";
    fill(draft);
    move_durably(draft, file, failure);
  } catch (const Error& error) {
    throw error.at(failure);
  }
}

void back_up(Database& database, const fs::path& file) {
  make_database_file(file, [&](const fs::path& draft) { Database(draft).copy_from(database); });
}

}  // namespace arbiter
