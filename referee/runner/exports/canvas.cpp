#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <regex>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "entries/source_kinds.hpp"
#include "entries/submission.hpp"
#include "exports/hand_in.hpp"
#include "files/file_tree.hpp"
#include "files/files.hpp"

namespace arbiter::exports {
namespace {

namespace fs = std::filesystem;

struct CanvasFile {
  fs::path path;
  std::string student;
  bool late;
  std::string user_id;
  std::int64_t file_id;  // 0 for text or a link that was typed into Canvas
  std::string name;
};

std::optional<CanvasFile> canvas_file(const fs::path& path) {
  static const std::regex pattern(R"((.*?)_(late_)?(\d+)_(?:(\d{1,18})_(.+)|(?:text|link)\.html))",
                                  std::regex::icase);
  const std::string name = path.filename();
  std::smatch parts;
  if (!std::regex_match(name, parts, pattern) || parts[5] == "." || parts[5] == ".." ||
      name.find("_assignsubmission_") != std::string::npos) {
    return std::nullopt;
  }
  const auto file_id = parse_number<std::int64_t>(parts[4].str());
  return CanvasFile{path, parts[1], parts[2].matched, parts[3], file_id.value_or(0), parts[5]};
}

// Canvas tells a file from the student's earlier ones of that name by "-1", "-2" and so on.
std::string without_version(const std::string& name) {
  static const std::regex pattern(
      R"(([^.].*?)(?:-\d{1,3}|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})((?:\.\w+)*))");
  std::smatch parts;
  return std::regex_match(name, parts, pattern) ? parts.format("$1$2") : name;
}

// The text of each file. It is empty for one that is no source, or comes after 8 MB of them.
std::vector<std::string> read_sources(const std::vector<CanvasFile>& files) {
  constexpr std::size_t largest_source = 1 << 20;
  std::size_t room = 8 * largest_source;
  std::vector<std::string> sources;
  for (const CanvasFile& file : files) {
    std::string& text = sources.emplace_back();
    if (tournament::is_code(file.name) && fs::is_regular_file(file.path) &&
        fs::file_size(file.path) <= std::min(largest_source, room)) {
      require_readable(file.path);
      text = read_file(file.path, room);
      room -= text.size();
    }
  }
  return sources;
}

// The number in "weights-2.txt" is the author's own if their program has that name in quotes,
// or puts it together, as in f"weights-{n}.txt".
bool is_named_by_a_program(const std::string& name, const std::vector<CanvasFile>& files,
                           const std::vector<std::string>& sources) {
  const std::string start = name.substr(0, name.rfind('-') + 1);
  const std::array uses{name + '"',  name + '\'', start + '{',
                        start + '%', start + '"', start + '\''};
  for (std::size_t index = 0; index < files.size(); ++index) {
    const auto has = [&](const std::string& use) {
      return sources[index].find(use) != std::string::npos;
    };
    if (files[index].name != name && has(start) && std::ranges::any_of(uses, has)) return true;
  }
  return false;
}

// The newest file of each name, and the newest of them first.
std::vector<CanvasFile> newest_files(const HandIn& hand_in) {
  std::vector<CanvasFile> files;
  for (const fs::path& piece : hand_in.pieces) {
    if (auto file = canvas_file(piece); file && !file->name.empty()) files.push_back(*file);
  }
  std::ranges::stable_sort(files, std::greater(), &CanvasFile::file_id);
  const std::vector<std::string> sources = read_sources(files);
  std::vector<CanvasFile> newest;
  for (CanvasFile file : files) {
    while (without_version(file.name) != file.name &&
           !is_named_by_a_program(file.name, files, sources)) {
      file.name = without_version(file.name);
    }
    if (std::ranges::count(newest, file.name, &CanvasFile::name) == 0) newest.push_back(file);
  }
  // A backup that was attached last must not replace the program. looks_like_a_backup has too many
  // words for this: "Archive.zip" and "bot (1).zip" are what a Mac and a browser call a new one.
  std::ranges::stable_partition(newest, [](const CanvasFile& file) {
    static const std::regex backup("(^|[^a-z])(old|older|backups?|previous)[^a-z]");
    return !tournament::is_archive(file.name) || !std::regex_search(lower_case(file.name), backup);
  });
  return newest;
}

// A student's files, by the names that they are to have. They are added from the newest on.
class GatheredFiles {
 public:
  explicit GatheredFiles(fs::path scratch) : scratch_(std::move(scratch)) {}

  void add_loose(const CanvasFile& file) {
    require_readable(file.path);
    if (fs::is_regular_file(file.path) && !has_file_named(file.name)) files_[file.name] = file.path;
  }

  // Of the archives that hold a program, only the newest counts. Any other is a folder of data.
  void add_packed(const CanvasFile& file) {
    fs::path top = file.path;
    if (!fs::is_directory(top)) {
      const fs::path folder = scratch_ / std::to_string(archives_++);
      fs::create_directories(folder);
      fs::create_symlink(file.path, folder / file.name);  // so that a message has its own name
      try {
        top = tournament::unpack_submission(folder / file.name, folder / "files", size_);
        const bool was_entered = top.parent_path() != folder / "files";
        if (was_entered && tournament::is_part_of_project(top)) top = top.parent_path();
      } catch (const Error& error) {
        if (has_program_ && error.kind() != Error::Failed) return;
        throw;
      }
    }
    Paths subfolders;
    const Paths names =
        list_files(top, Links::Inside, [&, real = fs::canonical(top)](const fs::path& path) {
          if (fs::is_directory(fs::symlink_status(path))) {
            subfolders.push_back(path.lexically_relative(real));
          }
          return false;
        });
    const bool is_program = std::ranges::any_of(names, tournament::is_code);
    if (is_program && has_program_) return add_as_backup(top, names);
    has_program_ |= is_program;
    if (is_program) folders_ = std::move(subfolders);
    const auto newer = files_;
    for (const fs::path& name : names) {
      const fs::path place = is_program ? name : file.name.substr(0, file.name.find('.')) / name;
      const auto again = newer.find(name.filename());
      const bool replaced = again != newer.end() &&
                            std::ranges::count(names, name.filename(), &fs::path::filename) == 1;
      if (replaced) files_.erase(again->first);
      files_.try_emplace(place, replaced ? again->second : top / name);
    }
  }

  void copy_to(const fs::path& folder) const {
    std::uintmax_t bytes = 0;
    for (const auto& [name, real_path] : files_) {
      require_within_tree_limits(folder.filename(), files_.size(),
                                 bytes += fs::file_size(real_path));
      for (fs::path above = name.parent_path(); !above.empty(); above = above.parent_path()) {
        if (!files_.contains(above)) continue;
        throw Error(Error::BadData, quote(above.native()) + " is both a file and a folder");
      }
      fs::create_directories((folder / name).parent_path());
      fs::copy_file(real_path, folder / name);
    }
    std::error_code is_a_newer_file;
    for (const fs::path& name : folders_) fs::create_directories(folder / name, is_a_newer_file);
  }

 private:
  // It plays only if the newer archive turns out to hold no player, but a trainer or tests.
  void add_as_backup(const fs::path& top, const Paths& names) {
    if (std::ranges::any_of(names, tournament::is_library)) return;
    const fs::path place = backup_folder + std::to_string(files_.size());
    for (const fs::path& name : names) files_.try_emplace(place / name, top / name);
  }

  [[nodiscard]] bool has_file_named(const fs::path& name) const {
    return std::ranges::any_of(files_, [&](const auto& file) {
      return file.first.filename() == name && !file.first.native().starts_with(backup_folder);
    });
  }

  static constexpr const char* backup_folder = "older archive ";

  fs::path scratch_;
  std::map<fs::path, fs::path> files_;
  Paths folders_;  // of the program, which may need an empty obj/ or logs/
  tournament::UnpackedSize size_;
  int archives_ = 0;
  bool has_program_ = false;
};

}  // namespace

std::vector<HandIn> canvas_hand_ins(const Paths& files) {
  std::map<std::string, HandIn> by_user;
  for (const fs::path& path : files) {
    const auto file = canvas_file(path);
    if (!file) continue;
    HandIn& hand_in = by_user[file->user_id];
    hand_in.pieces.push_back(path);
    if (file->file_id < hand_in.order.first) continue;
    hand_in.submitters = {{file->user_id, file->student, {{IdKind::Canvas, file->user_id}}}};
    hand_in.late = file->late;
    hand_in.order.first = file->file_id;
    hand_in.problem = file->name.empty() ? "only text or a link was handed in, and no file" : "";
  }
  std::vector<HandIn> hand_ins;
  hand_ins.reserve(by_user.size());
  for (auto& [user, hand_in] : by_user) hand_ins.push_back(std::move(hand_in));
  return hand_ins;
}

fs::path gather_canvas_files(const HandIn& hand_in, const fs::path& folder) {
  GatheredFiles gathered(folder / "archives");
  for (const CanvasFile& file : newest_files(hand_in)) {
    if (tournament::is_archive(file.name) || fs::is_directory(file.path)) {
      gathered.add_packed(file);
    } else {
      gathered.add_loose(file);
    }
  }
  fs::create_directories(folder / "submission");
  gathered.copy_to(folder / "submission");
  return folder / "submission";
}

}  // namespace arbiter::exports
