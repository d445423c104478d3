// A submission as it travels to an arena, and is stored there: a list of paths and contents.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include <arbiter/v1/arena_service.pb.h>

namespace arbiter::tournament {

inline constexpr int max_upload_files = 2000;

// A folder is read without its hidden files and what a build left in it, and each folder that is
// then empty gets an empty `.keep`. A source file or a library comes with the files beside it that
// it would be played with. Throws Error::OverLimit past `max_mb`.
v1::Upload read_upload(const std::filesystem::path& path, int max_mb);

// Throws Error::Invalid for a path that could not be written safely, and Error::OverLimit.
void validate(const v1::Upload& upload, int max_mb);

// These three are as in a receipt.
std::string hash_of(const v1::Upload& upload);
std::size_t bytes_of(const v1::Upload& upload);
std::string title_of(const v1::Upload& upload);

// Writes the files into a folder that is new or empty. Returns the file or folder to build.
std::filesystem::path write_upload(const v1::Upload& upload, const std::filesystem::path& folder);

// The same for a folder of the user's. It may hold this upload already, but nothing else.
void write_upload_once(const v1::Upload& upload, const std::filesystem::path& folder);

// Throws Error::Invalid unless the path is relative, and stays inside a folder on any system.
void require_safe_path(const std::string& path);

}  // namespace arbiter::tournament
