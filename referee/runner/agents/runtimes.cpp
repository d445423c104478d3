#include "agents/runtimes.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "files/files.hpp"

namespace arbiter {

namespace fs = std::filesystem;

fs::path python_sdk() { return fs::weakly_canonical(installation() / "share/arbiter/sdk/python"); }

fs::path java_sdk() { return fs::weakly_canonical(installation() / "share/arbiter/sdk/java"); }

// A fixed hash seed keeps the order of sets the same from run to run.
Program python_program(const fs::path& folder, const std::string& script) {
  return {
      .command = {system_python, "-Bsu", "--", script},
      .folder = folder,
      .readable = {python_sdk()},
      .environment = {"PYTHONPATH=" + python_sdk().native(), "PYTHONHASHSEED=0", "PYTHONUTF8=1"}};
}

// Debian keeps them in /etc, and links to them from the runtime's own folder.
std::vector<std::string> java_settings() {
  const fs::path home = fs::weakly_canonical(system_java).parent_path().parent_path();
  return {home, fs::weakly_canonical(home / "conf/net.properties").parent_path()};
}

// Joining strings in the default way costs tens of milliseconds the first time, on the clock.
std::vector<std::string> javac_command(const std::string& classes, const std::string& jars) {
  return {system_javac,
          "-J-XX:+UseSerialGC",
          "-J-XX:-UsePerfData",
          "-J-XX:TieredStopAtLevel=1",
          "-XDstringConcat=inline",
          "-proc:none",
          "-g",
          "-encoding",
          "UTF-8",
          "-sourcepath",
          java_sdk(),
          "-cp",
          jars.empty() ? classes : jars,
          "-d",
          classes};
}

// The same collector, threads and heap on every machine. Only G1 can map the JDK's archived heap,
// without which a start takes half as long again. The heap leaves room for the runtime itself, so
// that a player which fills it gets an OutOfMemoryError and its stack trace.
// The SDK calls a bot by reflection, which by default generates a class in the 16th turn.
Program java_program(const fs::path& folder, const std::string& class_path,
                     const std::string& main_class, const PlayerLimits& limits) {
  constexpr std::uint64_t runtime_mb = 64;
  const std::uint64_t mb = limits.memory_mb;
  const std::uint64_t heap_mb = mb - std::min(runtime_mb + mb / 8, mb / 2);
  return {
      .command = {system_java, "-XX:+UseG1GC", "-XX:ParallelGCThreads=1", "-XX:ConcGCThreads=1",
                  "-XX:-UsePerfData", "-XX:CICompilerCount=2",
                  fmt::format("-Xms{}m", std::min<std::uint64_t>(heap_mb, 32)),
                  "-XX:-OmitStackTraceInFastThrow", "-Xrs",
                  "-Dsun.reflect.inflationThreshold=2147483647", fmt::format("-Xmx{}m", heap_mb),
                  "-Dfile.encoding=UTF-8", "-Djava.io.tmpdir=.", "-cp", class_path, main_class},
      .folder = folder,
      .readable = java_settings(),
      .environment = {"LC_ALL=C.UTF-8"},
      .grace = std::chrono::milliseconds(20)};
}

}  // namespace arbiter
