#include "entries/compile.hpp"

#include <algorithm>
#include <array>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/wait.h>

#include <arbiter/text.hpp>

#include "files/files.hpp"
#include "files/scratch_folder.hpp"
#include "game/time_control.hpp"
#include "sandbox/launcher.hpp"
#include "sandbox/stop_waiter.hpp"

namespace arbiter {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_sources = 200;
constexpr std::size_t largest_product = std::size_t{256} << 20U;
constexpr std::size_t longest_diagnostics = 8000;

using Words = std::vector<std::string>;

std::string extension_of(const fs::path& path) { return lower_case(path.extension().native()); }

// A link that is named like a source could lead the compiler to quote any file.
void require_source(const fs::path& file) {
  std::error_code absent;
  if (!fs::exists(file, absent)) {
    throw Error(Error::NotFound, "there is no " + quote(file.native()));
  }
  if (!fs::is_regular_file(file, absent) || !is_source_file(fs::canonical(file, absent))) {
    throw Error(Error::BadData, quote(file.native()) + " is not a .cpp or .c file");
  }
}

std::vector<fs::path> files_to_compile(const std::vector<fs::path>& sources) {
  std::vector<fs::path> files;
  for (const fs::path& source : sources) {
    std::error_code absent;
    const bool folder = fs::is_directory(source, absent);
    if (!folder) require_source(source);
    const auto found = folder ? source_files(source) : std::vector{source};
    if (found.empty()) throw Error(Error::BadData, quote(source.native()) + " has no .cpp file");
    files.insert(files.end(), found.begin(), found.end());
  }
  if (files.size() > max_sources) {
    throw Error(Error::OverLimit, fmt::format("a plugin may have {} source files", max_sources));
  }
  return files;
}

// The compiler would take "-x.cpp" for a flag and "@x.cpp" for a file of flags.
std::string as_argument(const fs::path& path) {
  const bool misleading = path.native().starts_with('-') || path.native().starts_with('@');
  return misleading ? "./" + path.native() : path.native();
}

// By its full path, since PATH may lead to a compiler cache, which could not reach its files.
std::string compiler() { return ::access("/usr/bin/g++", X_OK) == 0 ? "/usr/bin/g++" : "c++"; }

fs::path exports_file() { return installation() / "lib/cmake/Arbiter/exports.map"; }

Words command_line(const std::vector<fs::path>& sources, const fs::path& product, bool debug) {
  Words words{compiler(),
              "-shared",
              "-fPIC",
              "-fvisibility=hidden",
              "-pipe",
              "-Wall",
              "-fmax-errors=5",
              "-fdiagnostics-color=never",
              debug ? "-g" : "-O2",
              "-I",  // with -isystem, an installation in /usr would break #include_next
              installation() / "include",
              "-o",
              product,
              "-Xlinker",
              "--version-script=" + exports_file().native(),
              "-Wl,--no-undefined,--as-needed"};
  for (const fs::path& source : sources) {
    if (fs::is_directory(source)) words.insert(words.end(), {"-iquote", as_argument(source)});
  }
  const auto files = files_to_compile(sources);
  const auto is_c = [](const fs::path& file) { return file.extension() == ".c"; };
  if (!std::ranges::all_of(files, is_c)) words.emplace_back("-std=c++20");
  for (const fs::path& file : files) {
    words.insert(words.end(), {"-x", is_c(file) ? "c" : "c++", as_argument(file)});
  }
  return words;
}

Words readable_paths(const std::vector<fs::path>& sources, const CompileSettings& settings) {
  Words paths{"/bin", "/lib", "/lib64", "/etc/ld.so.cache", exports_file()};
  for (const fs::path prefix : {"/usr", "/usr/local"}) {
    for (const char* part : {"bin", "include", "lib", "lib64", "libexec"}) {
      paths.push_back(prefix / part);
    }
  }
  // One by one, since in a build folder each is a link.
  for (const auto& entry : fs::directory_iterator(installation() / "include/arbiter")) {
    paths.push_back(entry.path());
  }
  paths.insert(paths.end(), sources.begin(), sources.end());
  paths.insert(paths.end(), settings.also_readable.begin(), settings.also_readable.end());
  return paths;
}

// The start of what is written to `output`, once it closes.
std::string read_diagnostics(const Descriptor& output, const CompileSettings& settings) {
  StopWaiter waiter(settings.stop);
  const Instant deadline = now() + settings.time;
  std::string text;
  std::array<char, 4096> block{};
  std::array watched{pollfd{output.get(), POLLIN, 0}};
  while (now() < deadline && waiter.wait(watched, deadline)) {
    const ssize_t size = ::read(output.get(), block.data(), block.size());
    if (size == 0) return printable(trim(text), "\n\t");
    if (size > 0 && text.size() < longest_diagnostics) {
      text.append(block.data(), static_cast<std::size_t>(size));
    }
  }
  throw Error(Error::OverLimit,
              "compiling took over the limit of " + format_duration(settings.time));
}

Error compile_failure(const std::string& diagnostics, const CompileSettings& settings) {
  const auto mentions = [](std::string_view text, std::string_view words) {
    return text.find(words) != std::string_view::npos;
  };
  if (mentions(diagnostics, "out of memory") || mentions(diagnostics, "memory exhausted")) {
    return {Error::OverLimit,
            fmt::format("compiling needs over the limit of {} MB of memory", settings.memory_mb)};
  }
  const auto lines = split(diagnostics, "\n");
  for (const std::string_view line : lines) {
    const auto start = line.find(":1:1: error: stray");
    if (start != std::string_view::npos && (mentions(line, "\\377") || mentions(line, "\\376"))) {
      return {Error::BadData,
              fmt::format("it does not compile: {} is saved as UTF-16; save it as UTF-8",
                          line.substr(0, start))};
    }
  }
  const auto first = std::ranges::find_if(lines, [&](std::string_view line) {
    return mentions(line, "error") || mentions(line, "undefined reference") ||
           mentions(line, "multiple definition");
  });
  const std::string summary = first == lines.end() ? "" : ": " + std::string(*first);
  return {Error::BadData, "it does not compile" + summary + "\n" + diagnostics};
}

}  // namespace

bool is_source_file(const fs::path& path) {
  const std::string extension = extension_of(path);
  return extension == ".cpp" || extension == ".cc" || extension == ".cxx" || extension == ".c";
}

std::vector<fs::path> source_files(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code unreadable;
  fs::recursive_directory_iterator entry(folder, unreadable);
  for (; entry != fs::recursive_directory_iterator(); entry.increment(unreadable)) {
    const std::string name = entry->path().filename();
    if (name.starts_with('.') || name == "build" || name == "CMakeFiles" ||
        name.ends_with(".data")) {
      entry.disable_recursion_pending();
    } else if (is_source_file(name) && fs::is_regular_file(entry->symlink_status(unreadable))) {
      files.push_back(entry->path());
    }
  }
  std::ranges::sort(files);
  return files;
}

std::string compile_plugin(const std::vector<fs::path>& sources, const fs::path& output,
                           const CompileSettings& settings) {
  const ScratchFolder workspace;
  const fs::path product = workspace.path() / "plugin.so";
  const Words words = command_line(sources, product, settings.debug);
  const Words readable = readable_paths(sources, settings);
  const Descriptor nothing(::open("/dev/null", O_RDONLY | O_CLOEXEC));
  Pipe pipe;
  const Child child(host::StartProgram{{words.begin(), words.end()},
                                       !settings.trusted,
                                       settings.memory_mb << 20U,
                                       largest_product,
                                       {readable.begin(), readable.end()},
                                       workspace.path().native()},
                    std::array{nothing.get(), pipe.writer.get(), pipe.writer.get()});
  pipe.writer = {};
  std::string diagnostics = read_diagnostics(pipe.reader, settings);
  const host::Status status = child.status();
  if (status.code != CLD_EXITED || status.value != 0) throw compile_failure(diagnostics, settings);
  replace_file(output, read_file(product, largest_product));
  return diagnostics;
}

}  // namespace arbiter
