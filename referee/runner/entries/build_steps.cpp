#include "entries/build_steps.hpp"

#include <cstdlib>
#include <utility>

#include <boost/algorithm/string/replace.hpp>

#include <arbiter/text.hpp>

#include "agents/runtimes.hpp"
#include "errors/catch_error.hpp"
#include "files/files.hpp"
#include "sandbox/policy.hpp"

namespace arbiter::tournament {
namespace {

namespace fs = std::filesystem;

// A Makefile builds test programs too, so it gets more time than the compiler alone.
constexpr int tool_time_factor = 2;
constexpr int max_tool_tries = 3;

constexpr const char* python_syntax_check = R"(
import sys, traceback
path = sys.argv[1]
try:
    compile(open(path, "rb").read(), path, "exec")
except Exception as error:
    line, reason = getattr(error, "lineno", None) or 1, getattr(error, "msg", error)
    print(f"{path}:{line}: {type(error).__name__}: {reason}", flush=True)
    sys.exit("".join(traceback.format_exception_only(error)[1:-1]))
)";

// A tool may leave links that lead out of the folder, pipes, and folders that nobody can enter.
// One that lies too deep is moved to the top, where it can be removed, and the build then fails.
void keep_plain_files(const fs::path& top) {
  using fs::perms;
  constexpr perms harmless = perms::all & ~(perms::group_write | perms::others_write);
  bool too_deep = false;
  fs::permissions(top, perms::owner_all, fs::perm_options::add);
  for (std::vector<fs::path> waiting{fs::directory_iterator(top), {}}; !waiting.empty();) {
    fs::path path = std::move(waiting.back());
    waiting.pop_back();
    const fs::file_status status = fs::symlink_status(path);
    if (fs::is_directory(status)) {
      fs::permissions(path, perms::owner_all, fs::perm_options::add);
      if (path.native().size() > top.native().size() + max_tree_path_bytes) {
        too_deep = true;
        std::string moved = top / "XXXXXX";
        if (::mkdtemp(moved.data()) == nullptr)
          throw system_failure("cannot write " + quote(moved));
        fs::rename(std::exchange(path, moved), moved);
      }
      waiting.insert(waiting.end(), fs::directory_iterator(path), {});
    } else if (fs::is_regular_file(status)) {
      fs::permissions(path,
                      (status.permissions() & harmless) | perms::owner_read | perms::owner_write);
    } else if (!fs::is_symlink(status) || !may_follow(path, top, Links::Inside)) {
      fs::remove(path);
    }
  }
  if (too_deep) throw Error(Error::OverLimit, "its build made folders that are nested too deep");
}

void require_success(const ToolRun& run, const std::string& verdict) {
  if (!run.succeeded()) throw build_error(verdict, run.output);
}

// javac refuses a byte-order mark, and a public class in a file of another name.
fs::path prepare_java_file(const fs::path& folder, const fs::path& file) {
  const std::string text = read_source_code(folder / file);
  if (!text.empty()) replace_file(folder / file, text);
  for (const auto& found : SourceText(folder / file).top_level_classes()) {
    fs::path name = file.parent_path() / (found.name + ".java");
    const bool plain = found.name.find('/') == std::string::npos && found.name.size() < 200;
    if (!found.is_public || !plain || fs::exists(folder / name)) continue;
    fs::rename(folder / file, folder / name);
    return name;
  }
  return file;
}

void compile_java(const BuildFolder& build, BuiltEntry& entry) {
  require_installed({system_javac, "default-jdk-headless"});
  std::vector<std::string> command = javac_command(java_classes, java_class_path({build.path}));
  command.insert(command.end(), {"-Xmaxerrs", "5"});
  for (const fs::path& source : build.submission.chosen().sources) {
    const fs::path name = prepare_java_file(build.path, source);
    if (source == build.submission.main()) entry.main = name;
    command.push_back(as_argument(name));
  }
  std::vector<std::string> readable = java_settings();
  readable.push_back(java_sdk());
  require_success(build.run(command, {}, std::move(readable)), "it does not compile");
}

std::string main_class_of(const SourceText& text, const Recipe& recipe) {
  for (const std::string& pattern : {recipe.marker, std::string(R"(\bvoid\s+main\s*\()")}) {
    if (std::string name = text.class_with(pattern); !name.empty()) return name;
  }
  throw Error(Error::BadData, "it has no class with a main method that calls Arbiter.play");
}

}  // namespace

ToolRun BuildFolder::run(const std::vector<std::string>& command, const fs::path& place,
                         std::vector<std::string> readable) const {
  // By the system's PATH, since the operator's may lead to a compiler cache. In front of that are
  // the scripts that make any build note its line numbers.
  const fs::path compilers = installation() / "lib/arbiter/compilers";
  std::vector<std::string> words{"/usr/bin/env",
                                 "--chdir=" + (path / place).native(),
                                 "PATH=" + compilers.native() + ":/usr/bin:/bin:/usr/local/bin",
                                 "ARBITER_ENTRY=" + fs::canonical(path).native(),
                                 "LC_ALL=C.UTF-8",
                                 "CPATH=" + (installation() / "include").native()};
  words.insert(words.end(), command.begin(), command.end());
  // One by one, since in a build folder each is a link.
  for (const char* part : {"include/arbiter", "lib/cmake/Arbiter", "lib/arbiter/compilers"}) {
    readable.push_back(installation() / part);
    for (const fs::path& file : fs::directory_iterator(installation() / part)) {
      readable.push_back(file);
    }
  }
  SandboxPolicy policy = build_policy(path, std::move(readable), settings.memory_mb);
  policy.confined = !settings.trusted;
  for (int tries = 1;; ++tries) {
    ToolRun run;
    const auto error = catch_error(
        [&] { run = run_tool(words, policy, tool_time_factor * settings.time, settings.stop); });
    keep_plain_files(path);
    if (error && error->kind() == Error::OverLimit) {
      throw Error(Error::OverLimit, std::string("its build ") + error->what());
    }
    if (error) throw Error(*error);
    run.output = printable(trim(run.output), "\n\t");
    // To make, a compiler that the kernel has killed is one that failed.
    const bool killed = !run.succeeded() && run.output.find("Killed") != std::string::npos;
    if (!killed || tries == max_tool_tries) return run;
  }
}

BuiltEntry build_program(const BuildFolder& build) {
  const Recipe& recipe = *build.submission.recipe();
  BuiltEntry entry{.folder = {}, .main = build.submission.main(), .main_class = {}};
  if (recipe.language == Language::Java) {
    entry.main_class = main_class_of(SourceText(build.path / entry.main), recipe);
  }
  if (!recipe.build.empty()) {
    entry.folder = entry.main.parent_path();
    entry.main = entry.main.filename();
    std::vector<std::string> command = recipe.build;
    for (std::string& word : command) boost::replace_all(word, "{main}", entry.main.native());
    require_success(build.run(command, entry.folder, recipe.readable), "it does not build");
    // What is left is copied for each game.
    for (const fs::path& file : list_files(build.path, Links::Inside)) {
      if (file.extension() == ".o" || file.extension() == ".gch") fs::remove(build.path / file);
    }
  } else if (recipe.language == Language::Java) {
    compile_java(build, entry);
  } else if (recipe.language == Language::Python) {
    require_success(build.run({system_python, "-ISc", python_syntax_check, entry.main}),
                    "it does not compile");
  }
  return entry;
}

}  // namespace arbiter::tournament
