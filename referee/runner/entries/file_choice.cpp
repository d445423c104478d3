#include "entries/file_choice.hpp"

#include <algorithm>

namespace arbiter::tournament {

namespace fs = std::filesystem;

bool FileChoice::is_own(const fs::path& name) const {
  return reach == Reach::Folder || !folder.belongs_to_another(name, main.name, recipes);
}

FileNames FileChoice::places(const fs::path& file, const std::string& name) const {
  FileNames found;
  for (const fs::path& base : FileNames{file.parent_path(), main.name.parent_path(), fs::path()}) {
    const fs::path place = (base / name).lexically_normal();
    found.insert(place.has_filename() ? place : place.parent_path());
  }
  return found;
}

void FileChoice::keep(const fs::path& file) {
  if (!chosen.files.insert(file).second) return;
  require_readable(folder.root() / file);
  bytes += fs::file_size(folder.root() / file);
  require_within_tree_limits(folder.root(), chosen.files.size(), bytes);
  unread.insert(file);
}

void FileChoice::keep_folder(const fs::path& place, bool with_files) {
  if (!folder.has_folder(place) || !is_own(place)) return;
  chosen.folders.insert(place);
  const auto is_rare = [&](const fs::path& part) {
    return is_rarely_code(folder.root() / part) && !is_data_folder(folder.root() / part);
  };
  if (!with_files || std::ranges::any_of(place, is_rare) || is_under(main.name, place)) return;
  if (!listed_folders.insert(place).second) return;
  for (const fs::path& file : folder.list(place)) {
    if (reach == Reach::Folder || !folder.is_private(file)) keep(file);
  }
}

}  // namespace arbiter::tournament
