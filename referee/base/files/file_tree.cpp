#include "files/file_tree.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "crypto/digest.hpp"
#include "files/descriptor.hpp"

namespace arbiter {
namespace {

namespace fs = std::filesystem;

struct TreeWalk {
  // `real_folder` is canonical, and `name` is what the tree calls it.
  void visit(const fs::path& real_folder, const fs::path& name) {
    if (std::ranges::count(open_folders, real_folder) > 0) return;  // a loop of links
    require_readable(real_folder);
    open_folders.push_back(real_folder);
    for (const fs::directory_entry& entry : fs::directory_iterator(real_folder)) {
      const fs::path leaf = entry.path().filename();
      if (leaf == ".git" || (skip && skip(entry))) continue;
      if (entry.is_symlink() && !may_follow(entry, root, links)) continue;
      if ((name / leaf).native().size() > max_tree_path_bytes) {
        throw Error(Error::OverLimit, fmt::format("a path in {} is over the limit of {} bytes",
                                                  printable(root.native()), max_tree_path_bytes));
      }
      if (entry.is_regular_file()) {
        files.push_back(name / leaf);
        bytes += entry.file_size();
      }
      require_within_tree_limits(root, ++entries, bytes);
      if (entry.is_directory()) visit(fs::canonical(entry), name / leaf);
    }
    open_folders.pop_back();
  }

  const fs::path& root;
  Links links;
  const PathFilter& skip;
  std::vector<fs::path> open_folders{};
  std::vector<fs::path> files{};
  std::size_t entries = 0;
  std::uintmax_t bytes = 0;
};

}  // namespace

std::vector<fs::path> list_files(const fs::path& folder, Links links, const PathFilter& skip) {
  TreeWalk walk{folder, links, skip};
  try {
    if (fs::is_directory(folder)) walk.visit(fs::canonical(folder), {});
  } catch (const fs::filesystem_error& error) {
    throw system_failure("cannot read " + printable(folder.native()), error.code().value());
  }
  std::ranges::sort(walk.files);
  return std::move(walk.files);
}

std::string file_digests(const fs::path& folder, const std::vector<fs::path>& files) {
  std::string digests;
  for (const fs::path& file : files) {
    digests += digest(file.native()) + digest_of_file(folder / file, max_tree_bytes);
  }
  return digests;
}

std::string digest_of_path(const fs::path& path, Links links) {
  std::error_code unknown;
  if (!fs::is_directory(path, unknown)) return digest_of_file(path, max_tree_bytes);
  return digest(file_digests(path, list_files(path, links)));
}

bool is_under(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

bool may_follow(const fs::path& path, const fs::path& folder, Links links) {
  std::error_code broken;
  const fs::path target = fs::canonical(path, broken);
  const fs::path root = fs::canonical(folder);
  return !broken && (links == Links::Anywhere || is_under(target, root));
}

void require_readable(const fs::path& path) {
  const int needed = fs::is_directory(path) ? R_OK | X_OK : R_OK;
  if (::access(path.c_str(), needed) == 0 || errno != EACCES) return;
  throw Error(Error::BadData, "there is no permission to read " + printable(path.native()));
}

void require_within_tree_limits(const fs::path& folder, std::size_t entries, std::uintmax_t bytes) {
  if (entries <= max_tree_entries && bytes <= max_tree_bytes) return;
  const std::string limit = bytes > max_tree_bytes ? fmt::format("{} GB", max_tree_bytes >> 30U)
                                                   : fmt::format("{} files", max_tree_entries);
  throw Error(Error::OverLimit, printable(folder.native()) + " is over the limit of " + limit);
}

}  // namespace arbiter
