// The `cmd` of an engine: a program and its arguments.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace arbiter {

// The words of a command, which white space separates unless it is in quotes or after a backslash.
// Throws Error::Invalid.
std::vector<std::string> split_command(std::string_view command);

// Its absolute path, or the name alone if it is nowhere. Debian puts games, engines among them,
// where root's PATH does not look, so they are looked for there too.
std::string find_program(const std::string& name);

// Of the program, and of its first argument, which for an interpreter is the engine itself.
std::string hash_of_command(const std::vector<std::string>& command);

}  // namespace arbiter
