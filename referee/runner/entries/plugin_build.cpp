// A C++ entry's build: by its own Makefile or CMakeLists.txt where that makes a plugin, and else by
// our compiler, with the flags that its own build would have used.
#include <algorithm>
#include <optional>
#include <tuple>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include <arbiter/text.hpp>

#include "agents/engine_command.hpp"
#include "entries/build_steps.hpp"
#include "entries/tournament_source.hpp"
#include "errors/catch_error.hpp"
#include "files/files.hpp"

namespace arbiter::tournament {
namespace {

namespace fs = std::filesystem;

using Flags = std::vector<std::string>;

constexpr const char* system_make = "/usr/bin/make";
constexpr const char* system_cmake = "/usr/bin/cmake";
constexpr const char* cmake_output = ".cmake-build";

// The plugin that a build has made, if any. One with a sanitizer could not be loaded.
std::optional<fs::path> plugin_made_in(const BuildFolder& build) {
  std::vector<std::string> plugins;
  for (const fs::path& file : list_files(build.path, Links::Inside, [](const fs::path& path) {
         return fs::is_symlink(path) || !(fs::is_directory(path) || is_library(path));
       })) {
    const std::string code = read_file(build.path / file, max_tree_bytes);
    const auto has = [&](const char* text) { return code.find(text) != std::string::npos; };
    if (has("arbiter_plugin") && !has("__asan_init") && !has("__ubsan_handle")) {
      plugins.push_back(file);
    }
  }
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

// The macros and the folders of headers in a compiler's command, which runs in `place`.
Flags flags_in(const Flags& command, const fs::path& place) {
  Flags flags;
  for (auto word = command.begin(); word != command.end(); ++word) {
    for (const std::string flag : {"-D", "-U", "-I", "-iquote", "-isystem", "-include"}) {
      if (!word->starts_with(flag) || (*word == flag && word + 1 == command.end())) continue;
      const std::string value = *word == flag ? *++word : word->substr(flag.size());
      const bool is_macro = flag == "-D" || flag == "-U";
      flags.insert(flags.end(), {flag, is_macro ? value : (place / value).native()});
      break;
    }
  }
  return flags;
}

// Those with which `make` would compile the main file, for a library rather than for a test.
std::optional<Flags> flags_of_main(const BuildFolder& build, const fs::path& place) {
  // Through a file, since only the start and the end of a tool's output are kept.
  const fs::path commands = build.path / ".commands";
  std::ignore = build.run({"sh", "-c", R"(make -nBk >"$0")", commands}, place);
  std::string text = fs::is_regular_file(commands) ? read_file(commands, max_tree_bytes) : "";
  fs::remove_all(commands);
  const auto is_main = [&](const std::string& word) {
    return fs::path(word).filename() == build.submission.main().filename();
  };
  boost::replace_all(text, "\\\n", " ");
  std::optional<Flags> first;
  for (const std::string_view line : split(text, "\n")) {
    Flags command;
    catch_error([&] { command = split_command(line); });
    const auto has = [&](const char* word) { return std::ranges::count(command, word) > 0; };
    if (std::ranges::none_of(command, is_main) || !(has("-c") || has("-o"))) continue;
    if (has("-fPIC") || has("-shared")) return flags_in(command, build.path / place);
    if (!first) first = flags_in(command, build.path / place);
  }
  return first;
}

// Returns the flags for our own compiler, or nothing if it has written `library`.
std::optional<Flags> run_build_file(const BuildFolder& build, const fs::path& library) {
  const fs::path& file = build.submission.chosen().build_file;
  const bool matters = defines_macros(SourceText(build.path / file));
  require_installed({system_make, "make"});
  fs::path place = file.parent_path();
  ToolRun run;
  if (is_cmake_file(file)) {
    require_installed({system_cmake, "cmake"});
    run = build.run({system_cmake, "-S", place.empty() ? "." : "./" + place.native(), "-B",
                     cmake_output, "-G", "Unix Makefiles", "-DCMAKE_BUILD_TYPE=Release",
                     "-DArbiter_DIR=" + (installation() / "lib/cmake/Arbiter").native(),
                     "--log-level=ERROR"});
    place = cmake_output;
  }
  if (!is_cmake_file(file) || run.succeeded()) {
    // A test program that does not build need not stop the plugin.
    run = build.run({system_make, "-k", "--no-print-directory"}, place);
    if (const auto plugin = plugin_made_in(build)) {
      fs::rename(build.path / *plugin, library);
      return std::nullopt;
    }
    if (auto flags = flags_of_main(build, place)) return flags;
  }
  if (!matters) return Flags();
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
  std::optional<Flags> flags = chosen.build_file.empty() ? Flags() : run_build_file(build, library);
  if (flags) {
    CompileSettings settings = build.settings;
    settings.source_folder = build.path;
    settings.flags = std::move(*flags);
    std::ranges::move(chosen.include_flags({}), std::back_inserter(settings.flags));
    compile_plugin({chosen.sources.begin(), chosen.sources.end()}, library, settings);
  }
  if (!chosen.build_file.empty()) remove_products(build.path);
  const auto is_code = [](const fs::path& file) { return is_source_file(file) || is_header(file); };
  if (chosen.folders.empty() && std::ranges::all_of(chosen.files, is_code)) {
    fs::remove_all(build.path);
  }
}

}  // namespace arbiter::tournament
