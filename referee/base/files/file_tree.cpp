#include "files/file_tree.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "crypto/digest.hpp"
#include "files/descriptor.hpp"

namespace arbiter {
namespace {

namespace fs = std::filesystem;

class TreeWalk {
 public:
  TreeWalk(const fs::path& root, Links links) : root_(root), links_(links) {}

  std::vector<fs::path> run() {
    visit(fs::canonical(root_), {});
    std::ranges::sort(files_);
    return std::move(files_);
  }

 private:
  // `folder` is canonical, and `name` is what the tree calls it.
  void visit(const fs::path& folder, const fs::path& name) {
    if (std::ranges::count(open_folders_, folder) > 0) return;  // a loop of links
    open_folders_.push_back(folder);
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      if (++entries_ > max_tree_entries)
        throw over_limit(fmt::format("{} files", max_tree_entries));
      const fs::path target = entry.is_symlink() ? follow(entry) : entry.path();
      const fs::path leaf = entry.path().filename();
      if (target.empty() || leaf == ".git") continue;
      if (entry.is_directory()) visit(target, name / leaf);
      if (!entry.is_regular_file()) continue;
      files_.push_back(name / leaf);
      bytes_ += entry.file_size();
      if (bytes_ > max_tree_bytes) throw over_limit(fmt::format("{} GB", max_tree_bytes >> 30U));
    }
    open_folders_.pop_back();
  }

  // Empty for a link that is broken or is not to be followed.
  [[nodiscard]] fs::path follow(const fs::path& link) const {
    std::error_code broken;
    const fs::path target = fs::canonical(link, broken);
    const bool allowed = links_ == Links::Anywhere || is_within(target, open_folders_.front());
    return allowed ? target : fs::path();
  }

  [[nodiscard]] Error over_limit(const std::string& limit) const {
    return {Error::OverLimit, printable(root_.native()) + " is over the limit of " + limit};
  }

  fs::path root_;
  Links links_;
  std::vector<fs::path> open_folders_;
  std::vector<fs::path> files_;
  std::size_t entries_ = 0;
  std::uintmax_t bytes_ = 0;
};

}  // namespace

std::vector<fs::path> list_files(const fs::path& folder, Links links) {
  try {
    return fs::is_directory(folder) ? TreeWalk(folder, links).run() : std::vector<fs::path>();
  } catch (const fs::filesystem_error& error) {
    throw system_failure("cannot read " + printable(error.path1().native()), error.code().value());
  }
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

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

}  // namespace arbiter
