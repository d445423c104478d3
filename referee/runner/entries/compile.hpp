// Turning source that nobody has read into a plugin.
#pragma once

#include <cstdint>
#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

#include <arbiter/duration.hpp>

namespace arbiter {

struct CompileSettings {
  Duration time = std::chrono::minutes(1);
  std::uint64_t memory_mb = 2048;
  bool trusted = false;  // the compiler is not confined, and has no limit on memory
  bool debug = false;    // with symbols, and not optimised
  std::vector<std::filesystem::path> also_readable{};
  std::stop_token stop{};
};

// By its extension: .cpp, .cc, .cxx or .c, in any case.
bool is_source_file(const std::filesystem::path& path);

// What compile_plugin compiles of a folder: the source files under it, by name, but for links and
// for what is hidden or in a folder called build.
std::vector<std::filesystem::path> source_files(const std::filesystem::path& folder);

// Compiles `sources`, each a file or a folder, into the plugin `output`, and returns the
// compiler's warnings. The compiler can read those, the SDK and the system's headers and libraries,
// and nothing else. Any thread may call it.
//
// What is wrong with the source throws Error::BadData or Error::OverLimit, with a first line that
// sums it up and then the compiler's words; `output` is then as it was. Any other kind of Error is
// not the author's fault.
std::string compile_plugin(const std::vector<std::filesystem::path>& sources,
                           const std::filesystem::path& output,
                           const CompileSettings& settings = {});

}  // namespace arbiter
