// The files under a folder, listed and hashed in one way for plugins, submissions and engines.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace arbiter {

inline constexpr std::size_t max_tree_entries = 10'000;
inline constexpr std::size_t max_tree_path_bytes = 500;  // from the top of the tree
inline constexpr std::uintmax_t max_tree_bytes = std::uintmax_t{1} << 30U;

// Which symbolic links count as the file or folder that they lead to. The others are left out.
enum class Links {
  Inside,    // those that stay inside the tree, which is all that a confined process can follow
  Anywhere,  // all, for a process that is not confined
};

using PathFilter = std::function<bool(const std::filesystem::path&)>;

// The regular files under `folder`, in order and relative to it, apart from .git and the files and
// folders that `skip` is true of. A folder that does not exist has none. Throws Error::BadData if
// its permissions hide a part, and Error::OverLimit past the limits above.
std::vector<std::filesystem::path> list_files(const std::filesystem::path& folder, Links links,
                                              const PathFilter& skip = {});

// The SHA-256 of each file's name and of its content, one after another. `files` are relative to
// `folder`.
std::string file_digests(const std::filesystem::path& folder,
                         const std::vector<std::filesystem::path>& files);

// One SHA-256 of a file's content, or of the names and contents that list_files finds in a folder.
std::string digest_of_path(const std::filesystem::path& path, Links links);

// Whether `path` is `folder` or is in it, by their names alone. An empty folder holds everything.
bool is_under(const std::filesystem::path& path, const std::filesystem::path& folder);

// The checks that list_files makes, for a caller that adds files of its own choice.
bool may_follow(const std::filesystem::path& path, const std::filesystem::path& folder,
                Links links);
void require_readable(const std::filesystem::path& path);
void require_within_tree_limits(const std::filesystem::path& folder, std::size_t entries,
                                std::uintmax_t bytes);

}  // namespace arbiter
