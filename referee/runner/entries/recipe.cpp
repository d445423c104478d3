#include "entries/recipe.hpp"

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "agents/runtimes.hpp"
#include "entries/interface.hpp"
#include "entries/source_text.hpp"
#include "errors/doctor.hpp"
#include "files/file_tree.hpp"

namespace arbiter::tournament {
namespace {

namespace fs = std::filesystem;

// A position has a method `play` too, so the SDK's is known by another name only where a script
// starts.
constexpr const char* python_marker =
    R"(\barbiter\.play\s*\(|\bfrom\s+arbiter\s+import\b.*\bplay\b|@plays |)"
    R"((?ms:\bfrom\s+arbiter\s+import\s*[*(].*^\s*play\s*\()|)"
    R"((?ms:\barbiter\s+as\s.*^((if\s+__name__|def\s+main\b)[^\n]*\n\s*)?\w+\.play\s*\())";
constexpr const char* java_marker =
    R"(\bArbiter\s*\.\s*play\s*\(|@plays |)"
    R"((?s:\bimport\s+static\s+arbiter\.Arbiter\b.*\bplay\s*\(\s*[\w.]+\.class\b))";

// A script in a subfolder may import from the folders above it. One that imports relatively is run
// as a module of its package.
Program start_python(const BuiltEntry& entry, const OptionMap& options,
                     const PlayerLimits& /*limits*/) {
  Program program = python_program(entry.folder, entry.main);
  program.options = options;
  if (!entry.main.has_parent_path()) return program;
  for (std::string& variable : program.environment) {
    if (!variable.starts_with("PYTHONPATH=")) continue;
    for (fs::path folder = entry.main; folder.has_parent_path();) {
      variable += ":" + (folder = folder.parent_path()).native();
    }
    variable += ":.";
  }
  if (SourceText(entry.folder / entry.main).matches(R"((?m)^\s*from\s+\.)")) {
    std::string module = fs::path(entry.main).replace_extension();
    std::ranges::replace(module, '/', '.');
    program.command.resize(program.command.size() - 2);
    program.command.insert(program.command.end(), {"-m", module});
  }
  return program;
}

Program start_java(const BuiltEntry& entry, const OptionMap& options, const PlayerLimits& limits) {
  Program program = java_program(entry.folder, java_class_path(entry), entry.main_class, limits);
  program.options = options;
  return program;
}

}  // namespace

std::vector<Recipe> recipes_for(const OptionMap& options) {
  if (options.contains("interface")) return {interface_recipe(options)};
  return {{.language = Language::Cpp,
           .marker = R"(\b(ARBITER_PLAYER|ARBITER_PLAYER_CLASS|arbiter_plugin)\s*\()"},
          {.language = Language::Python, .marker = python_marker, .start = start_python},
          {.language = Language::Java, .marker = java_marker, .start = start_java}};
}

void require_installed(const Requirement& requirement) {
  if (std::error_code absent; fs::exists(requirement.file, absent)) return;
  throw Error(Error::Failed, fmt::format("there is no {}; install the Debian package {}{}",
                                         printable(requirement.file.native()),
                                         printable(requirement.package), see_the_doctor));
}

void require_installed(const Recipe& recipe) {
  if (recipe.language == Language::Python) require_installed({system_python, "python3"});
  if (recipe.language == Language::Java) require_installed({system_java, "default-jdk-headless"});
  for (const Requirement& requirement : recipe.requirements) require_installed(requirement);
}

std::string java_class_path(const BuiltEntry& entry) {
  std::string path = std::string(java_classes) + ":.";
  for (const fs::path& file : list_files(entry.folder, Links::Inside)) {
    if (file.extension() == ".jar") path += ":" + file.native();
  }
  // Where Maven and IDEs keep the files that a class loader finds.
  return path + ":src:src/main/java:src/main/resources:resources";
}

}  // namespace arbiter::tournament
