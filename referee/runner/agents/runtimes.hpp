// How programs in Python and Java are started, with Arbiter's SDK for each at hand.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "agents/program.hpp"

namespace arbiter {

// The system's own, which see the system's packages, whatever comes first in the PATH.
inline constexpr const char* system_python = "/usr/bin/python3";
inline constexpr const char* system_java = "/usr/bin/java";
inline constexpr const char* system_javac = "/usr/bin/javac";

// Each holds a package called arbiter. Java's is source, which is compiled with the entry.
std::filesystem::path python_sdk();
std::filesystem::path java_sdk();

// `script` is absolute, or relative to `folder`. Its arguments may be added to the command.
Program python_program(const std::filesystem::path& folder, const std::string& script);

// What java and javac read outside /usr.
std::vector<std::string> java_settings();

// Compiles the source files that are added to it, and as much of the SDK as they use, into
// `classes`. `jars` are the libraries that they need, with colons between them.
std::vector<std::string> javac_command(const std::string& classes, const std::string& jars = {});

// The parts of `class_path` are absolute, or relative to `folder`.
Program java_program(const std::filesystem::path& folder, const std::string& class_path,
                     const std::string& main_class, const PlayerLimits& limits);

}  // namespace arbiter
