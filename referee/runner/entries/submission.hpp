#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

namespace arbiter::tournament {

// What one author handed in: a library, a source file, or a folder that holds either.
struct Submission {
  std::filesystem::path code;  // a library, or the file or folder to compile
  bool is_source = false;
  std::optional<std::filesystem::path> data{};
  std::string hash{};  // of all that decides how it plays, and not of its own name

  // Throws an Error that says what is wrong with it.
  static Submission at(const std::filesystem::path& path);

  // Copies the data to a new folder.
  void copy_data(const std::filesystem::path& to) const;
};

inline constexpr std::size_t largest_submitted_file = std::size_t{256} << 20U;

// Of the files under a folder, and their names.
std::string hash_of_folder(const std::filesystem::path& folder);

}  // namespace arbiter::tournament
