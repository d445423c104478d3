// Compiling untrusted source into a plugin.
#pragma once

#include <cstdint>
#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

#include <arbiter/duration.hpp>
#include <arbiter/error.hpp>

namespace arbiter {

struct CompileSettings {
  Duration time = std::chrono::minutes(1);  // of CPU, so a busy or suspended machine costs none
  std::uint64_t memory_mb = 2048;
  bool trusted = false;   // the compiler is not confined, and has no limit on memory
  bool debug = false;     // not optimised, and with all that a debugger needs
  bool sanitize = false;  // stops at a bad access to memory and at undefined behaviour
  std::vector<std::filesystem::path> also_readable{};
  // If given, the compiler runs in this folder and can include any file in it, and the sources are
  // files relative to it.
  std::filesystem::path source_folder{};
  std::filesystem::path temporary_folder{};  // the system's if empty
  std::vector<std::string> flags{};          // such as -DDEPTH=4
  std::stop_token stop{};
  // Debug information names files relative to these, so that it is the same wherever they lie.
  std::vector<std::filesystem::path> source_roots{};
};

// By its extension: .cpp, .cc, .cxx or .c, in any case.
bool is_source_file(const std::filesystem::path& path);

// Throws unless `file` is a source file, or a link to one. Any other link could lead the compiler
// to quote a private file.
void require_source(const std::filesystem::path& file);

// What compile_plugin compiles of a folder, in order and relative to it: its source files, apart
// from links, hidden files and what is in a build folder or a data folder.
std::vector<std::filesystem::path> source_files(const std::filesystem::path& folder);

// A compiler would take "-x.cpp" for a flag and "@x.cpp" for a file of flags.
std::string as_argument(const std::filesystem::path& path);

// Error::BadData: `verdict`, such as "it does not compile", with the first line of `output` that
// tells of an error, and then all of it.
Error build_error(const std::string& verdict, const std::string& tools_output);

// Compiles `sources`, each a file or a folder, into the plugin `output`, and returns the
// compiler's warnings. The compiler can read those, the SDK and the system's headers and libraries,
// and nothing else. Any thread may call it.
//
// A fault in the source throws Error::BadData or Error::OverLimit, with a first line that sums it
// up and then the compiler's words; `output` is then as it was. Any other kind of Error is not the
// author's fault. A compiler that is killed from outside is first run again.
std::string compile_plugin(const std::vector<std::filesystem::path>& sources,
                           const std::filesystem::path& output,
                           const CompileSettings& settings = {});

}  // namespace arbiter
