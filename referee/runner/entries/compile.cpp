#include "entries/compile.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include <boost/algorithm/string/erase.hpp>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <arbiter/text.hpp>

#include "entries/recipe.hpp"
#include "files/file_tree.hpp"
#include "files/files.hpp"
#include "files/scratch_folder.hpp"
#include "game/time_control.hpp"
#include "log/log.hpp"
#include "sandbox/launcher.hpp"
#include "sandbox/process_usage.hpp"
#include "sandbox/stop_waiter.hpp"

namespace arbiter {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_sources = 200;
constexpr std::size_t largest_product = std::size_t{256} << 20U;
constexpr std::size_t longest_diagnostics = 8000;

using Words = std::vector<std::string>;

std::string extension_of(const fs::path& path) { return lower_case(path.extension().native()); }

std::vector<fs::path> files_to_compile(const std::vector<fs::path>& sources, const fs::path& base) {
  std::vector<fs::path> files;
  for (const fs::path& source : sources) {
    std::error_code absent;
    if (!fs::is_directory(base / source, absent)) {
      require_source(base / source);
      files.push_back(source);
      continue;
    }
    const auto found = source_files(base / source);
    if (found.empty()) throw Error(Error::BadData, quote(source.native()) + " has no .cpp file");
    for (const fs::path& file : found) files.push_back(source / file);
  }
  if (files.size() > max_sources) {
    throw Error(Error::OverLimit, fmt::format("a plugin may have {} source files", max_sources));
  }
  return files;
}

// By its full path, since PATH may lead to a compiler cache, which could not reach its files.
constexpr const char* gcc = "/usr/bin/g++";

bool has_gcc() { return ::access(gcc, X_OK) == 0; }

// A source can make the programs that read it print any words. So g++ starts each through this
// wrapper, which moves what they say to standard output, and standard error holds only what g++
// itself saw. The linker is started directly, since collect2 would hide from g++ how it ended.
constexpr const char* stage_wrapper =
    R"(/bin/sh,-c,case $0 in *collect2) p=ld;; *) p=$0;; esac; )"
    R"sh([ "$(command -v "$p")" ] || echo "g++: fatal error: there is no $p" >&2; )sh"
    R"(exec "$p" "$@" 2>&1)";

// Even an ordinary build notes its lines, for backtraces. It names no folder of this machine's, so
// the same source gives the same plugin wherever it lies. Compressing hides the names in it from
// Library::read, which looks for those of the functions that a plugin calls.
Words debug_flags(const std::vector<fs::path>& sources, const CompileSettings& settings) {
  if (settings.debug) return {"-g"};
  Words flags{"-g1", "-gz", "-gno-record-gcc-switches"};
  const auto rename = [&](const std::string& from, const std::string& to) {
    if (!from.empty()) flags.push_back("-fdebug-prefix-map=" + from + "=" + to);
  };
  // Of those that fit a path, the last is used.
  rename(fs::canonical(settings.source_folder.empty() ? "." : settings.source_folder), ".");
  std::vector<fs::path> roots = settings.source_roots;
  if (settings.source_folder.empty()) {
    const fs::path& first = sources.front();
    roots.insert(roots.begin(), fs::is_directory(first) ? first : first.parent_path());
  }
  for (const fs::path& root : roots) rename(as_argument(root / ""), "");
  for (const char* system : {"/usr/include/", "/usr/lib/"}) rename(system, system);
  rename(installation() / "include/arbiter/", "/include/arbiter/");
  return flags;
}

Words optimisation_flags(const CompileSettings& settings) {
  if (!settings.sanitize) return {settings.debug ? "-O0" : "-O2"};
  // The check of virtual tables makes a pipe, which a plugin may not.
  return {settings.debug ? "-O0" : "-O1",
          has_gcc() ? "-fsanitize=address,undefined,bounds-strict,float-cast-overflow"
                    : "-fsanitize=address,undefined",
          "-fno-sanitize=vptr",
          "-fno-sanitize-recover=all",
          "-fno-omit-frame-pointer",
          "-D_GLIBCXX_ASSERTIONS",
          "-D_GLIBCXX_SANITIZE_VECTOR"};
}

Words command_line(const std::vector<fs::path>& sources, const fs::path& product,
                   const CompileSettings& settings) {
  Words words{has_gcc() ? gcc : "c++",
              "-shared",
              "-fPIC",
              "-fvisibility=hidden",
              "-Wall",
              "-fmax-errors=5",
              "-fdiagnostics-color=never",
              "-I",  // with -isystem, an installation in /usr would break #include_next
              installation() / "include",
              "-o",
              product,
              "-Xlinker",
              "--version-script=" + (installation() / "lib/cmake/Arbiter/exports.map").native(),
              "-Wl,--no-undefined,--as-needed"};
  std::ranges::move(optimisation_flags(settings), std::back_inserter(words));
  std::ranges::move(debug_flags(sources, settings), std::back_inserter(words));
  if (has_gcc()) words.insert(words.end(), {"-wrapper", stage_wrapper});
  if (!settings.source_folder.empty()) words.insert(words.end(), {"-iquote", "."});
  words.insert(words.end(), settings.flags.begin(), settings.flags.end());
  for (const fs::path& source : sources) {
    if (fs::is_directory(settings.source_folder / source))
      words.insert(words.end(), {"-iquote", as_argument(source)});
  }
  const auto files = files_to_compile(sources, settings.source_folder);
  const auto is_c = [](const fs::path& file) { return file.extension() == ".c"; };
  if (!std::ranges::all_of(files, is_c)) words.emplace_back("-std=c++20");
  for (const fs::path& file : files) {
    words.insert(words.end(), {"-x", is_c(file) ? "c" : "c++", as_argument(file)});
  }
  return words;
}

struct CompilerRun {
  std::string diagnostics;  // the start of what it printed
  std::string ending;       // and the end
  std::string driver;       // what g++ itself said, in which a source has no say
  host::Status status;
};

// Reads until the compiler closes its output. Its CPU time cannot pass the limit sooner than the
// time that is left has gone by, so it is measured only then.
void read_output(const Child& compiler, const Descriptor& output, const CompileSettings& settings,
                 CompilerRun& run) {
  using namespace std::chrono_literals;
  StopWaiter waiter(settings.stop);
  std::array<char, 4096> block{};
  std::array watched{pollfd{output.get(), POLLIN, 0}};
  // Only the waits that we ask for are added up, so time for which we were suspended is not.
  for (Duration waited{}, left = settings.time; waited < 10 * settings.time + 10s;) {
    const Duration wait = std::max<Duration>(left, 50ms);
    for (const Instant end = now() + wait; now() < end && waiter.wait(watched, end);) {
      const ssize_t size = ::read(output.get(), block.data(), block.size());
      if (size == 0) return;
      const std::string_view text(block.data(),
                                  static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
      if (run.diagnostics.size() < longest_diagnostics) run.diagnostics += text;
      run.ending += text;
      if (run.ending.size() > longest_diagnostics) run.ending.erase(0, longest_diagnostics / 2);
    }
    waited += wait;
    left = settings.time - cpu_of_group(compiler.pid());
    if (left <= Duration{}) {
      throw Error(Error::OverLimit,
                  "compiling took over the limit of " + format_duration(settings.time));
    }
  }
  throw Error(Error::Failed, "the compiler is stuck, or gets almost no CPU time");
}

CompilerRun run_compiler(const Words& command, const SandboxPolicy& policy,
                         const CompileSettings& settings) {
  const Descriptor nothing(::open("/dev/null", O_RDONLY | O_CLOEXEC));
  if (!nothing) throw system_failure("cannot open /dev/null");
  // Not pipes, which a source could open as /dev/stdout and then wait on for ever.
  auto [output, their_output] = socket_pair(SOCK_STREAM);
  const auto [errors, their_errors] = socket_pair(SOCK_STREAM);
  const Child child(command, policy,
                    std::array{nothing.get(), their_output.get(),
                               (has_gcc() ? their_errors : their_output).get()});
  their_output = {};
  CompilerRun run;
  read_output(child, output, settings, run);
  run.driver.resize(longest_diagnostics);
  const ssize_t size = ::recv(errors.get(), run.driver.data(), run.driver.size(), MSG_DONTWAIT);
  run.driver.resize(static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
  run.diagnostics += run.driver;
  run.ending += run.driver;
  run.diagnostics = printable(trim(run.diagnostics), "\n\t");
  run.status = child.status();
  return run;
}

bool mentions(std::string_view text, std::string_view words) {
  return text.find(words) != std::string_view::npos;
}

// Why the compiler could not do its work, if the source is not the reason. To g++ it is a fatal
// error when one of its programs is killed from outside or cannot be started, and an internal one
// when it crashes.
std::optional<std::string> toolchain_failure(const CompilerRun& run) {
  if (run.status.code != CLD_EXITED) return "the compiler " + describe(run.status);
  if (!run.driver.starts_with("g++: fatal error:")) return std::nullopt;
  return "the compiler failed: " + printable(split(run.driver, "\n").front());
}

bool blames_the_disk(const CompilerRun& run) {
  return mentions(run.ending, "No space left on device") ||
         mentions(run.ending, "Disk quota exceeded") ||
         mentions(run.ending, "File size limit exceeded");
}

// A source can make the compiler print any words, so we see for ourselves whether the disk is full.
void require_room(const fs::path& folder) {
  const fs::path probe = folder / "probe";
  const Descriptor file(::open(probe.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  const int failure = file ? ::posix_fallocate(file.get(), 0, largest_product) : errno;
  if (failure == 0) return;
  throw system_failure("the compiler cannot write in " + quote(folder.parent_path().native()),
                       failure);
}

Error compile_failure(const CompilerRun& run, const CompileSettings& settings) {
  const std::string& diagnostics = run.diagnostics;
  if (mentions(run.ending, "out of memory") || mentions(run.ending, "memory exhausted")) {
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
  return build_error("it does not compile", diagnostics);
}

SandboxPolicy sandbox_for(const std::vector<fs::path>& sources, const fs::path& scratch,
                          const CompileSettings& settings) {
  Words readable{settings.source_folder};
  for (const fs::path& source : sources) readable.push_back(settings.source_folder / source);
  readable.insert(readable.end(), settings.also_readable.begin(), settings.also_readable.end());
  SandboxPolicy policy = compiler_policy(std::move(readable), scratch, settings.memory_mb);
  policy.confined = !settings.trusted;
  policy.working_folder = settings.source_folder;
  policy.environment = {"PWD="};  // by which the compiler could know its folder by another name
  return policy;
}

}  // namespace

bool is_source_file(const fs::path& path) {
  const std::string extension = extension_of(path);
  return extension == ".cpp" || extension == ".cc" || extension == ".cxx" || extension == ".c";
}

void require_source(const fs::path& file) {
  std::error_code absent;
  if (!fs::exists(file, absent)) {
    throw Error(Error::NotFound, "there is no " + quote(file.native()));
  }
  if (!fs::is_regular_file(file, absent) || !is_source_file(fs::canonical(file, absent))) {
    throw Error(Error::BadData, quote(file.native()) + " is not a .cpp or .c file");
  }
}

std::vector<fs::path> source_files(const fs::path& folder) {
  return list_files(folder, Links::Inside, [](const fs::path& path) {
    const std::string name = path.filename();
    return name.starts_with('.') || name == "build" || name == "CMakeFiles" ||
           name.ends_with(".data") || fs::is_symlink(path) ||
           !(fs::is_directory(path) || is_source_file(path));
  });
}

std::string as_argument(const fs::path& path) {
  const bool misleading = path.native().starts_with('-') || path.native().starts_with('@');
  return misleading ? "./" + path.native() : path.native();
}

Error build_error(const std::string& verdict, const std::string& tools_output) {
  // The linker takes a file's name from the debug data, where its folder is ".".
  const std::string output = boost::erase_all_copy(tools_output, "././");
  const auto lines = split(output, "\n");
  const auto first = std::ranges::find_if(lines, [&](std::string_view line) {
    return std::ranges::any_of(std::array{"error:", "Error:", "CMake Error", "undefined reference",
                                          "multiple definition", "*** ", "No such file"},
                               [&](const char* words) { return mentions(line, words); });
  });
  const std::string summary = first == lines.end() ? "" : ": " + std::string(*first);
  return {Error::BadData, verdict + summary + "\n" + output};
}

std::string compile_plugin(const std::vector<fs::path>& sources, const fs::path& output,
                           const CompileSettings& settings) {
  constexpr int max_tries = 3;
  if (::access("/usr/bin/c++", X_OK) != 0) tournament::require_installed({gcc, "g++"});
  for (int tries = 1;; ++tries) {
    const ScratchFolder scratch(settings.temporary_folder);
    const fs::path product = scratch.path() / "plugin.so";
    const CompilerRun run = run_compiler(command_line(sources, product, settings),
                                         sandbox_for(sources, scratch.path(), settings), settings);
    if (run.status.code == CLD_EXITED && run.status.value == 0) {
      replace_file(output, read_file(product, largest_product));
      return run.diagnostics;
    }
    if (blames_the_disk(run)) require_room(scratch.path());
    const auto failure = toolchain_failure(run);
    if (tries == max_tries && failure) throw Error(Error::Failed, *failure);
    if (tries == max_tries || !(failure || blames_the_disk(run)))
      throw compile_failure(run, settings);
    log_info("{}; compiling again", failure.value_or("the disk was full"));
  }
}

}  // namespace arbiter
