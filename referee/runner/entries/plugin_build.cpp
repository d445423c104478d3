// A C++ entry's build: by its own Makefile or CMakeLists.txt where that makes a plugin, and else by
// our compiler, with the flags that its own build would have used.
#include <algorithm>
#include <optional>
#include <tuple>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <re2/re2.h>

#include <arbiter/text.hpp>

#include "entries/build_steps.hpp"
#include "entries/make_commands.hpp"
#include "entries/source_kinds.hpp"
#include "files/files.hpp"

namespace arbiter::tournament {
namespace {

namespace fs = std::filesystem;

using Flags = std::vector<std::string>;

constexpr const char* system_make = "/usr/bin/make";
constexpr const char* system_cmake = "/usr/bin/cmake";
constexpr const char* cmake_output = ".cmake-build";
constexpr std::size_t longest_answer = std::size_t{8} << 20U;

// What Arbiter's own compiler is given.
struct Compilation {
  FileNames sources;
  Flags flags{};
};

// The plugin that a build has made, if any. One that has a sanitizer would be slow, and one that
// needs another library of the same build could not be loaded.
std::optional<fs::path> plugin_made_in(const BuildFolder& build) {
  const auto has = [&](const fs::path& file, const std::string& text) {
    return read_file(build.path / file, max_tree_bytes).find(text) != std::string::npos;
  };
  std::vector<std::string> plugins;
  Flags obstacles{"__asan_init", "__tsan_init", "__ubsan_handle"};
  for (const fs::path& file : list_files(build.path, Links::Inside, [](const fs::path& path) {
         return fs::is_symlink(path) || !(fs::is_directory(path) || is_library(path));
       })) {
    if (has(file, "arbiter_plugin")) {
      plugins.push_back(file);
    } else {
      obstacles.push_back(file.filename().native() + '\0');
    }
  }
  std::erase_if(plugins, [&](const std::string& file) {
    return std::ranges::any_of(obstacles, [&](const std::string& text) { return has(file, text); });
  });
  if (plugins.empty()) return std::nullopt;
  const auto same_as_first = [&](const std::string& file) {
    return digest_of_path(build.path / file, Links::Inside) ==
           digest_of_path(build.path / plugins.front(), Links::Inside);
  };
  if (std::ranges::all_of(plugins, same_as_first)) return plugins.front();
  for (std::string& file : plugins) file = quote(fs::path(file).filename().native());
  throw Error(Error::BadData, fmt::format("its {} makes {} plugins, {}; it must make one",
                                          build.submission.chosen().build_file.filename().native(),
                                          plugins.size(), join(plugins, ", ")));
}

// Through a file, since only the start and the end of a tool's output are kept.
std::string long_answer(const BuildFolder& build, const fs::path& place, const char* question,
                        const Flags& arguments) {
  const fs::path answer = build.path / ".answer";
  Flags command{"sh", "-c", question, answer};
  command.insert(command.end(), arguments.begin(), arguments.end());
  std::ignore = build.run(command, place);
  const bool has_answer = fs::is_regular_file(answer);
  if (has_answer && fs::file_size(answer) > longest_answer) {
    throw Error(Error::OverLimit,
                fmt::format("its build has over {} MB of commands", longest_answer >> 20U));
  }
  std::string text = has_answer ? read_file(answer, longest_answer) : "";
  fs::remove_all(answer);
  return text;
}

std::string ask_make(const BuildFolder& build, const fs::path& place, const Flags& arguments) {
  return long_answer(build, place, R"(make "$@" >"$0")", arguments);
}

// What the commands would compile, if the main file is among it. Its own flags come last, and win.
std::optional<Compilation> compilation_like(const MakeCommands& commands, const BuildFolder& build,
                                            const fs::path& place) {
  if (commands.makes_rival_libraries(build.submission.main())) {
    throw Error(
        Error::BadData,
        fmt::format("its {} makes several plugins with different -D flags; it must make one",
                    printable(build.submission.chosen().build_file.native())));
  }
  const auto main_flags = commands.flags_of(build.submission.main(), build.path / place);
  if (!main_flags) return std::nullopt;
  Compilation like;
  for (const fs::path& source : build.submission.chosen().sources) {
    const auto flags = commands.flags_of(source, build.path / place);
    if (flags || !commands.links_a_library()) like.sources.insert(source);
    for (const std::string& flag : flags.value_or(Flags())) {
      if (std::ranges::count(like.flags, flag) + std::ranges::count(*main_flags, flag) == 0) {
        like.flags.push_back(flag);
      }
    }
  }
  like.flags.insert(like.flags.end(), main_flags->begin(), main_flags->end());
  return like;
}

// An editor such as CLion asks for its own version of CMake, whatever the project needs.
ToolRun run_cmake(const BuildFolder& build, const fs::path& place) {
  require_installed({system_cmake, "cmake"});
  const Flags command{system_cmake,
                      "-S",
                      place.empty() ? "." : "./" + place.native(),
                      "-B",
                      cmake_output,
                      "-G",
                      "Unix Makefiles",
                      "-DCMAKE_BUILD_TYPE=Release",
                      "-DArbiter_DIR=" + (installation() / "lib/cmake/Arbiter").native(),
                      "--log-level=ERROR"};
  ToolRun run = build.run(command);
  if (run.succeeded() || run.output.find("or higher is required") == std::string::npos) return run;
  static const RE2 version(R"((?i)(cmake_minimum_required\s*\()[^)]*)", RE2::Latin1);
  for (const fs::path& file : list_files(build.path, Links::Inside)) {
    if (!is_cmake_file(file)) continue;
    std::string text = read_file(build.path / file, max_tree_bytes);
    RE2::GlobalReplace(&text, version, R"(\1VERSION ${CMAKE_VERSION})");
    replace_file(build.path / file, text);
  }
  return build.run(command);
}

// A script may go on to do anything with its folder and with what it has built. So it runs in a
// copy, with compilers that do nothing, only to show its commands. No failure ends it, not even
// under `set -e`, but its 5,000th command does.
std::string trace_script(const BuildFolder& build, const fs::path& script, const fs::path& place) {
  const fs::path copy = build.path / ".script";
  const std::vector<fs::path> files = visible_files(build.path);
  fs::create_directory(copy);
  for (const fs::path& file : files)
    fs::copy(file, copy / file.filename(), fs::copy_options::recursive);
  std::string text = read_source_code(build.path / script);
  std::erase(text, '\r');
  if (is_windows_script(script)) std::ranges::replace(text, '\\', '/');
  replace_file(
      copy / script,
      "for c in gcc g++ cc c++ clang clang++ arbiter; do eval \"$c() { :; }\"; done; "
      "trap '{ set +e; ((++arbiter_steps < 5000)) || exit; } 3>/dev/null' DEBUG; set -xT\n" +
          text);
  std::string trace = long_answer(build, copy.filename() / place,
                                  R"(BASH_XTRACEFD=3 bash "$1" 3>"$0")", {copy / script});
  fs::remove_all(copy);
  boost::replace_all(trace, "/.script", "");
  return trace;
}

// One that lies in a folder of its own may be meant to run there, or at the top.
Compilation compilation_of_script(const BuildFolder& build) {
  const fs::path& file = build.submission.chosen().build_file;
  const auto is_macro = [](const std::string& flag) { return flag.starts_with("-D"); };
  const bool names_library = script_text(build.path / file).matches(library_command);
  for (const fs::path& place : FileNames{fs::path(), file.parent_path()}) {
    const MakeCommands commands(trace_script(build, file, place));
    if (names_library && commands.makes_only_a_program(build.submission.main())) continue;
    auto like = compilation_like(commands, build, place);
    // A shell's variables are followed, so macros that do not show are for another case or program.
    if (like && (!is_windows_script(file) || std::ranges::any_of(like->flags, is_macro))) {
      return std::move(*like);
    }
  }
  throw Error(Error::BadData,
              fmt::format("its {} has -D flags, but no command in it was seen to compile {}; "
                          "put the flags in a Makefile, or in the source",
                          printable(file.native()), quote(build.submission.main().native())));
}

// Returns what our own compiler is to do, or nothing if it has written `library`.
std::optional<Compilation> run_build_file(const BuildFolder& build, const fs::path& library) {
  const fs::path& file = build.submission.chosen().build_file;
  if (is_shell_script(file)) return compilation_of_script(build);
  const bool matters = build_defines_macros(build.path, file, build.submission.chosen().files);
  require_installed({system_make, "make"});
  const fs::path place = is_cmake_file(file) ? cmake_output : file.parent_path();
  // On macOS and Windows, any letter case will do.
  const fs::path usual = file.parent_path() / (is_cmake_file(file) ? "CMakeLists.txt" : "Makefile");
  if (!fs::exists(build.path / usual)) fs::copy_file(build.path / file, build.path / usual);
  // These would not reach the compiler through the build file, which then only shows how to call
  // it.
  const bool has_own_flags =
      build.settings.sanitize || build.settings.debug || !build.settings.flags.empty();
  ToolRun run;
  const auto makes_plugin = [&](Flags command) {
    // A test program that does not build need not stop the plugin.
    command.insert(command.begin(), {system_make, "-k", "--no-print-directory"});
    run = build.run(command, place);
    const auto plugin = has_own_flags ? std::nullopt : plugin_made_in(build);
    if (plugin) fs::rename(build.path / *plugin, library);
    return plugin.has_value();
  };
  if (is_cmake_file(file)) run = run_cmake(build, file.parent_path());
  if (!is_cmake_file(file) || run.succeeded()) {
    if (makes_plugin({})) return std::nullopt;
    MakeCommands commands(ask_make(build, place, {"-nBk"}));
    // The first target may be `test` or `help`.
    const Flags targets = is_cmake_file(file) || commands.links_a_library()
                              ? Flags()
                              : library_targets(ask_make(build, place, {"-pqr"}));
    if (targets.size() > 1 && matters) {
      throw Error(
          Error::BadData,
          fmt::format("its {} has {} targets that could make the plugin, {}; put one first",
                      file.filename().native(), targets.size(), printable(join(targets, ", "))));
    }
    if (targets.size() == 1) {
      if (makes_plugin({"-B", targets.front()})) return std::nullopt;
      commands = MakeCommands(ask_make(build, place, {"-nBk", targets.front()}));
    }
    if (auto like = compilation_like(commands, build, place)) return like;
  }
  if (!matters) return Compilation{build.submission.chosen().sources};
  throw build_error(fmt::format("its {} does not build {}", file.filename().native(),
                                quote(build.submission.main().native())),
                    run.output);
}

// What is left is copied for each game. Data that CMake has put beside the plugin stays.
void remove_products(const fs::path& folder) {
  const fs::path output = folder / cmake_output;
  if (fs::is_directory(fs::symlink_status(output))) {
    for (const fs::path& path : visible_files(output)) {
      const fs::path kept = folder / path.filename();
      if (!is_build_product(path) && !is_build_file(path) && !fs::is_symlink(path) &&
          !fs::exists(kept)) {
        fs::rename(path, kept);
      }
    }
  }
  fs::remove_all(output);
  for (const fs::path& file : list_files(folder, Links::Inside)) {
    if (is_build_product(folder / file)) fs::remove(folder / file);
  }
}

}  // namespace

void build_plugin(const BuildFolder& build, const fs::path& library) {
  const EntryFiles& chosen = build.submission.chosen();
  auto own =
      chosen.build_file.empty() ? Compilation{chosen.sources} : run_build_file(build, library);
  if (own) {
    CompileSettings settings = build.settings;
    settings.source_folder = build.path;
    settings.flags = std::move(own->flags);
    std::ranges::move(chosen.include_flags({}), std::back_inserter(settings.flags));
    std::ranges::copy(build.settings.flags, std::back_inserter(settings.flags));
    compile_plugin({own->sources.begin(), own->sources.end()}, library, settings);
  }
  if (!chosen.build_file.empty()) remove_products(build.path);
  const auto is_code = [](const fs::path& file) { return is_source_file(file) || is_header(file); };
  if (chosen.folders.empty() && std::ranges::all_of(chosen.files, is_code)) {
    fs::remove_all(build.path);
  }
}

}  // namespace arbiter::tournament
