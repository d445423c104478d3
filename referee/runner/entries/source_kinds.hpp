// What a file in an author's folder is, as far as its name and place tell.
#pragma once

#include <filesystem>
#include <vector>

namespace arbiter::tournament {

// It decides which files belong to the main file, and the build if a recipe has no command for it:
// C++ becomes a plugin, Python has its syntax checked, and Java is compiled into `java_classes`.
enum class Language { Cpp, Python, Java, Other };

// C counts as C++, and a header as Other.
Language language_of(const std::filesystem::path& file);
bool is_header(const std::filesystem::path& file);

bool is_library(const std::filesystem::path& path);

// A source file or a library.
bool is_code(const std::filesystem::path& path);

// One of those, or an archive.
bool is_program_file(const std::filesystem::path& file);

// A Makefile or a CMakeLists.txt.
bool is_build_file(const std::filesystem::path& file);
bool is_cmake_file(const std::filesystem::path& file);

// A script for the shell of Linux, macOS or Windows.
bool is_shell_script(const std::filesystem::path& file);
bool is_windows_script(const std::filesystem::path& file);

// Each of these looks at the last part of the path, and may look at the disk.
bool is_hidden(const std::filesystem::path& path);
bool is_data_folder(const std::filesystem::path& path);
// What a build at home left behind, and would make a build here skip a step or fail.
bool is_build_product(const std::filesystem::path& path);
// Those three, write-ups and archives, which change while the program stays the same.
bool is_rarely_code(const std::filesystem::path& path);

// What a folder holds, sorted, apart from what is hidden.
std::vector<std::filesystem::path> visible_files(const std::filesystem::path& folder);

// Whether any part of a relative path has a word such as "old", "test" or "starter".
bool looks_like_a_backup(const std::filesystem::path& name);
bool looks_like_a_test(const std::filesystem::path& name);
bool looks_like_an_example(const std::filesystem::path& name);

// Whether a program is likelier to read such a file than to write it, as with "weights.txt".
bool looks_like_data(const std::filesystem::path& name);

// "board.cpp" for "board_old.cpp", "board copy 2.cpp" or "board (1).cpp".
std::filesystem::path without_backup_words(const std::filesystem::path& name);

}  // namespace arbiter::tournament
