// Unpacking what students hand in. An archive is untrusted: it may hold only plain files and
// folders, all inside the folder that it is unpacked to, and within the limits below.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

namespace arbiter::tournament {

// For one submission, in all of its archives together.
inline constexpr std::uintmax_t max_unpacked_bytes = std::uintmax_t{256} << 20U;
inline constexpr std::size_t max_unpacked_files = 10'000;
inline constexpr int max_folder_depth = 32;
inline constexpr int max_archive_depth = 3;  // an archive in an archive in an archive

// For an archive of a whole class.
inline constexpr std::uintmax_t max_export_bytes = std::uintmax_t{32} << 30U;
inline constexpr std::size_t max_export_files = 1'000'000;

// By its name: .zip, .7z, .rar, .tgz, or .tar with .gz, .bz2, .xz, .zst or nothing after it.
bool is_archive(const std::filesystem::path& path);

// What one submission has unpacked so far.
struct UnpackedSize {
  std::uintmax_t bytes = 0;
  std::size_t files = 0;  // and folders
};

// Unpacks one submission under `folder`, which is new or empty, without .git and __MACOSX. Returns
// the folder where its files begin: a folder that is all there is, is entered, and an archive that
// is all there is, is unpacked in turn. Throws Error::BadData or Error::OverLimit for what is wrong
// with the archive, and Error::Failed for trouble of our own, such as a full disk.
std::filesystem::path unpack_submission(const std::filesystem::path& archive,
                                        const std::filesystem::path& folder, UnpackedSize& size);

// Why a file or folder was not unpacked, by its path.
using Refusals = std::map<std::filesystem::path, std::string>;

// Unpacks the submissions of a class. Each file or folder at the top, or in the folder that holds
// them all, has the limits of one submission, and is refused alone. Something is left at its path,
// unless that path itself is refused.
Refusals unpack_export(const std::filesystem::path& archive, const std::filesystem::path& folder);

}  // namespace arbiter::tournament
