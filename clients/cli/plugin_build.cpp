// `arbiter plugin build`, and the part of it that `arbiter rules build` shares.
#include <algorithm>
#include <cstdlib>
#include <optional>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "cli/interrupt.hpp"
#include "cli/plugin_actions.hpp"
#include "entries/archive.hpp"
#include "entries/source_player.hpp"
#include "entries/submission.hpp"
#include "errors/catch_error.hpp"
#include "files/files.hpp"
#include "text/shell.hpp"

namespace arbiter::cli {
namespace {

namespace fs = std::filesystem;

// A lone source file may include these. Links are left out, since one could lead anywhere.
std::vector<fs::path> headers_beside(const fs::path& source) {
  std::vector<fs::path> headers;
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator(fs::absolute(source).parent_path(), unreadable)) {
    if (tournament::is_header(entry.path()) &&
        fs::is_regular_file(entry.symlink_status(unreadable)))
      headers.push_back(entry);
  }
  return headers;
}

fs::path output_of(const PluginFlags& flags) {
  if (is_source_file(flags.output)) {
    throw Error(Error::Invalid, "-o must name the library to write, such as mine.so");
  }
  if (!flags.output.empty()) return flags.output;
  return fs::weakly_canonical(flags.sources.front()).filename().replace_extension(".so");
}

// Then the flags that we were given are the ones that it means.
bool may_be_our_caller(const fs::path& build_file) {
  using namespace tournament;
  if (is_build_file(build_file)) return std::getenv("MAKELEVEL") != nullptr;
  return is_shell_script(build_file) && script_text(build_file).matches(R"(plugin\s+build)");
}

// One file, folder or archive is read as an entry is. It is compiled where it lies if that gives
// the same plugin, so that a debugger finds its source. Returns the compiler's warnings.
std::string build_as_entry(const fs::path& source, const fs::path& output,
                           CompileSettings settings) {
  using namespace tournament;
  const bool is_file = !fs::is_directory(source) && !is_archive(source);
  if (is_file) require_source(source);
  SubmissionSettings reading{.links = settings.trusted ? Links::Anywhere : Links::Inside};
  std::optional<Submission> entry;
  const auto failure = catch_error([&] { entry.emplace(source, std::move(reading)); });
  if (failure && is_file) return compile_plugin({source}, output, settings);
  if (failure) throw Error(*failure);
  if (entry->recipe() == nullptr || entry->recipe()->start) {
    throw Error(Error::BadData, "it has no .cpp file; Python and Java play as they are");
  }
  const EntryFiles& chosen = entry->chosen();
  FileNames data = chosen.files;
  std::erase_if(data, [&](const fs::path& file) {
    return is_source_file(file) || is_header(file) || is_build_file(file) ||
           file == chosen.build_file;
  });
  fmt::print("{}", line_of_names("To play with these files, give the source itself as the player: ",
                                 data));

  const fs::path build_file = entry->root() / chosen.build_file;
  const bool may_differ = !chosen.build_file.empty() || !chosen.unused.empty();
  const bool needs_copy = settings.debug
                              ? build_defines_macros(entry->root(), chosen.build_file, chosen.files)
                              : may_differ;
  if (is_archive(source) || (needs_copy && !may_be_our_caller(build_file))) {
    const ScratchFolder cache;
    if (const fs::path own = entry->original_name(entry->main()); own != entry->main()) {
      settings.flags.push_back("-fdebug-prefix-map=" + entry->main().native() + "=" + own.native());
    }
    const fs::path plugin = build_source({source, {}}, cache.path(), settings).player.name;
    replace_file(output, read_file(plugin, max_tree_bytes));
    return {};
  }
  const fs::path root = is_file ? source.parent_path() : entry->root();
  std::vector<fs::path> sources;
  for (const fs::path& file : chosen.sources) {
    sources.push_back(is_file && file == entry->main() ? source
                                                       : root / entry->original_name(file));
  }
  for (const fs::path& file : chosen.files) settings.also_readable.push_back(root / file);
  if (!is_file) settings.also_readable.push_back(root);
  if (!is_file) settings.flags.insert(settings.flags.end(), {"-iquote", root});
  settings.source_roots.push_back(root);
  std::ranges::move(chosen.include_flags(root), std::back_inserter(settings.flags));
  return compile_plugin(sources, output, settings);
}

CompileSettings compile_settings_of(const PluginFlags& flags) {
  CompileSettings settings = flags.compile;
  settings.stop = interrupt_token();
  for (const fs::path& source : flags.sources) {
    if (fs::is_directory(source)) continue;
    std::ranges::move(headers_beside(source), std::back_inserter(settings.also_readable));
  }
  for (const std::string& macro : flags.macros) {
    if (macro.empty() || macro.starts_with('=')) {
      throw Error(Error::Invalid, "-D needs a macro's name, as in -D DEPTH=4");
    }
    settings.flags.push_back("-D" + macro);
  }
  for (const fs::path& given : flags.include_folders) {
    if (std::error_code absent; !fs::is_directory(given, absent)) {
      throw Error(Error::NotFound, "-I: there is no folder " + quote(given.native()));
    }
    const fs::path folder = fs::canonical(given);
    settings.flags.push_back("-I" + folder.native());
    settings.also_readable.push_back(folder);
    settings.source_roots.push_back(folder);
  }
  return settings;
}

// The linker's words mean little to somebody who has left out a file.
Error with_advice_on_linking(const Error& error, const fs::path& source) {
  const std::string text = error.what();
  if (text.find("undefined reference") == std::string::npos || !is_source_file(source))
    return error;
  const fs::path folder = source.has_parent_path() ? source.parent_path() : ".";
  return {error.kind(), text +
                            "\nIf another file defines that, build the whole folder: "
                            "arbiter plugin build " +
                            printable(shell_word(folder.native()))};
}

}  // namespace

void build_plugin(const PluginFlags& flags) {
  build_library(flags, [&](const fs::path& output, const CompileSettings& settings) {
    try {
      return flags.sources.size() == 1 ? build_as_entry(flags.sources.front(), output, settings)
                                       : compile_plugin(flags.sources, output, settings);
    } catch (const Error& error) {
      throw with_advice_on_linking(error, flags.sources.front());
    }
  });
}

void build_library(const PluginFlags& flags, const Compile& compile) {
  const CompileSettings settings = compile_settings_of(flags);
  const fs::path output = output_of(flags);
  try {
    const std::string warnings = compile(output, settings);
    if (!warnings.empty()) fmt::print(stderr, "{}\n", warnings);
  } catch (const Error& error) {
    throw error.at("cannot build " + printable(output.native()));
  }
  fmt::print("Built {}\n", printable(output.native()));
}

}  // namespace arbiter::cli
