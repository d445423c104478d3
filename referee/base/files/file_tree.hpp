// The files under a folder, listed and hashed in one way for plugins, submissions and engines.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace arbiter {

inline constexpr std::size_t max_tree_entries = 10'000;
inline constexpr std::uintmax_t max_tree_bytes = std::uintmax_t{1} << 30U;

// Which symbolic links count as the file or folder that they lead to. The others are left out.
enum class Links {
  Inside,    // those that stay inside the tree, which is all that a confined process can follow
  Anywhere,  // all, for a process that is not confined
};

// The regular files under `folder`, in order and relative to it, apart from what is in .git. A
// folder that does not exist has none. Throws if a part cannot be read, and Error::OverLimit past
// the limits above.
std::vector<std::filesystem::path> list_files(const std::filesystem::path& folder, Links links);

// The SHA-256 of each file's name and of its content, one after another. `files` are relative to
// `folder`.
std::string file_digests(const std::filesystem::path& folder,
                         const std::vector<std::filesystem::path>& files);

// One SHA-256 of a file's content, or of the names and contents that list_files finds in a folder.
std::string digest_of_path(const std::filesystem::path& path, Links links);

// Whether `path` is `folder` or is under it. Both must be canonical.
bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace arbiter
