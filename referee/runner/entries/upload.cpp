#include "entries/upload.hpp"

#include <algorithm>
#include <fstream>
#include <map>
#include <set>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "crypto/digest.hpp"
#include "entries/source_kinds.hpp"
#include "entries/submission.hpp"
#include "files/descriptor.hpp"
#include "files/file_tree.hpp"
#include "files/files.hpp"

namespace arbiter::tournament {
namespace {

namespace fs = std::filesystem;

using UploadSizes = std::map<std::string, std::uintmax_t>;  // by path

void require_upload_limits(const UploadSizes& sizes, int max_mb) {
  if (sizes.empty()) throw Error(Error::Invalid, "there is no file to upload");
  if (std::ssize(sizes) > max_upload_files) {
    throw Error(Error::OverLimit, fmt::format("an upload may have {} files, and this has {}",
                                              max_upload_files, sizes.size()));
  }
  std::uintmax_t bytes = 0;
  for (const auto& [path, size] : sizes) bytes += size;
  if (bytes <= static_cast<std::uintmax_t>(max_mb) << 20U) return;
  const auto largest = std::ranges::max_element(sizes, {}, &UploadSizes::value_type::second);
  throw Error(Error::OverLimit,
              fmt::format("an upload may have {} MB, and this has {} bytes; its largest file is {}",
                          max_mb, bytes, quote(largest->first)));
}

bool is_left_by_a_tool(const fs::path& path) {
  const std::string name = path.filename();
  std::error_code absent;
  return name.starts_with('.') || name == "__pycache__" || name == "__MACOSX" ||
         path.extension() == ".o" || fs::exists(path / "CMakeCache.txt", absent) ||
         fs::exists(path / "pyvenv.cfg", absent);
}

// The main file reaches the builder inside a player's spec, where these characters mean something.
bool can_be_main(const std::string& name) {
  return is_code(name) && name.find_first_of("/:,=") == std::string::npos;
}

struct UploadedNames {
  std::map<fs::path, fs::path> files{};  // where each is, by its name in the upload
  FileNames folders{};                   // whole paths
};

UploadedNames all_in(const fs::path& folder) {
  UploadedNames names;
  const auto listed = list_files(folder, Links::Inside, [&](const fs::path& inside) {
    if (is_left_by_a_tool(inside)) return true;
    if (fs::is_directory(fs::symlink_status(inside))) names.folders.insert(inside);
    return false;
  });
  for (const fs::path& name : listed) names.files[name] = folder / name;
  return names;
}

// If it is unclear what they are, this throws, since the referee could not tell that any is
// missing. `file` is the real path of the one that was given.
UploadedNames with_files_beside(const fs::path& given, const fs::path& file) try {
  UploadedNames names;
  names.files[file.filename()] = file;
  if (!can_be_main(file.filename())) return names;
  const fs::path folder = file.parent_path();
  const Submission entry(is_code(given) ? given : file, {});
  for (const fs::path& name : entry.chosen().files) {
    names.files[entry.original_name(name)] = folder / entry.original_name(name);
  }
  for (const fs::path& name : entry.chosen().folders) {
    if (fs::is_directory(folder / name)) names.folders.insert(folder / name);
  }
  const fs::path data = file.filename().replace_extension(".data");
  for (const auto& [name, place] : entry.files()) {
    if (!is_under(name, Submission::data_folder)) continue;
    names.files[data / name.lexically_relative(Submission::data_folder)] = place;
  }
  return names;
} catch (const Error& error) {
  throw error.at(printable(file.filename().native()) + " was not uploaded");
}

// An upload has only files, and a build or a bot may need an empty obj/ or logs/.
void mark_empty_folders(const fs::path& folder, std::set<fs::path> empty, v1::Upload& upload) {
  for (const v1::UploadedFile& file : upload.files()) {
    for (fs::path above = file.path(); above.has_parent_path();) {
      empty.erase(folder / (above = above.parent_path()));
    }
  }
  for (const fs::path& path : empty) {
    upload.add_files()->set_path(path.lexically_relative(folder) / ".keep");
  }
}

}  // namespace

v1::Upload read_upload(const fs::path& path, int max_mb) {
  std::error_code failure;
  const fs::path real = fs::canonical(path, failure);
  if (failure) throw system_failure("cannot read " + printable(path.native()), failure.value());
  const bool is_folder = fs::is_directory(real);
  if (!is_folder && !fs::is_regular_file(real)) {
    throw Error(Error::Invalid, printable(path.native()) + " is neither a file nor a folder");
  }
  const fs::path folder = is_folder ? real : real.parent_path();
  auto [names, subfolders] = is_folder ? all_in(real) : with_files_beside(path, real);
  UploadSizes sizes;
  for (const auto& [name, place] : names) sizes[name] = fs::file_size(place);
  require_upload_limits(sizes, max_mb);
  v1::Upload upload;
  for (const auto& [name, size] : sizes) {
    require_safe_path(name);
    v1::UploadedFile& file = *upload.add_files();
    file.set_path(name);
    file.set_content(read_file(names.at(name), static_cast<std::size_t>(max_mb) << 20U));
  }
  mark_empty_folders(folder, std::move(subfolders), upload);
  if (!is_folder && upload.files_size() > 1) upload.set_main(real.filename());
  return upload;
}

void require_safe_path(const std::string& path) {
  constexpr std::size_t max_name_bytes = 255;
  const auto names = split(path, "/");
  const auto is_unsafe = [](std::string_view name) {
    return name == "." || name == ".." || name.size() > max_name_bytes;
  };
  if (!path.empty() && path.size() <= max_tree_path_bytes && join(names, "/") == path &&
      std::ssize(names) <= max_folder_depth && std::ranges::none_of(names, is_unsafe) &&
      printable(path) == path && path.find('\\') == std::string::npos) {
    return;
  }
  throw Error(Error::Invalid,
              fmt::format("an upload's paths must be relative and printable, with no '..' or "
                          "backslash, and at most {} bytes long and {} deep, unlike {}",
                          max_tree_path_bytes, max_folder_depth, quote(path)));
}

void validate(const v1::Upload& upload, int max_mb) {
  UploadSizes sizes;
  for (const v1::UploadedFile& file : upload.files()) {
    if (sizes.emplace(file.path(), file.content().size()).second) continue;
    throw Error(Error::Invalid, "the upload has " + quote(file.path()) + " twice");
  }
  require_upload_limits(sizes, max_mb);
  for (const auto& [path, size] : sizes) {
    require_safe_path(path);
    const auto inside = sizes.lower_bound(path + '/');
    if (inside == sizes.end() || !inside->first.starts_with(path + '/')) continue;
    throw Error(Error::Invalid, "the upload has " + quote(path) + " as a file and as a folder");
  }
  if (upload.main().empty() || (sizes.contains(upload.main()) && can_be_main(upload.main())))
    return;
  throw Error(Error::Invalid, "the main file must be a source file at the top of the upload");
}

std::string hash_of(const v1::Upload& upload) {
  if (upload.files_size() == 1) return digest(upload.files(0).content());
  std::map<std::string, std::string> hashes;
  for (const v1::UploadedFile& file : upload.files()) hashes[file.path()] = digest(file.content());
  std::string lines;
  for (const auto& [path, hash] : hashes) lines += fmt::format("{}  {}\n", hash, path);
  return digest(lines);
}

std::size_t bytes_of(const v1::Upload& upload) {
  std::size_t bytes = 0;
  for (const v1::UploadedFile& file : upload.files()) bytes += file.content().size();
  return bytes;
}

std::string title_of(const v1::Upload& upload) {
  return upload.files_size() == 1 ? upload.files(0).path()
                                  : fmt::format("{} files", upload.files_size());
}

fs::path write_upload(const v1::Upload& upload, const fs::path& folder) {
  for (const v1::UploadedFile& file : upload.files()) {
    require_safe_path(file.path());
    const fs::path path = folder / file.path();
    fs::create_directories(path.parent_path());
    if (!(std::ofstream(path, std::ios::binary) << file.content() << std::flush)) {
      throw Error(Error::Failed, system_failure("cannot write " + quote(path.native())).what());
    }
  }
  if (!upload.main().empty()) return folder / upload.main();
  const fs::path lone = upload.files_size() == 1 ? upload.files(0).path() : "";
  return !lone.has_parent_path() && (is_code(lone) || is_archive(lone)) ? folder / lone : folder;
}

void write_upload_once(const v1::Upload& upload, const fs::path& folder) {
  const std::vector<fs::path> found = list_files(folder, Links::Anywhere);
  if (found.empty()) return static_cast<void>(write_upload(upload, folder));
  const auto is_there = [&](const v1::UploadedFile& file) {
    const fs::path path = folder / file.path();
    std::error_code absent;
    return fs::file_size(path, absent) == file.content().size() &&
           read_file(path, file.content().size()) == file.content();
  };
  if (std::ssize(found) <= upload.files_size() && std::ranges::all_of(upload.files(), is_there))
    return;
  throw Error(Error::Refused,
              printable(folder.native()) +
                  " holds other files, which would be lost or mixed in; name a new folder");
}

}  // namespace arbiter::tournament
