// How an entry is found in what its author handed in, and how it is built and started.
//
// Arbiter has a recipe for each of its SDKs, and a course's interface is one more. Submission uses
// the first part of a recipe to choose an entry's files, BuildCache the second to build a copy of
// them, and source_player.cpp the third to play it.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "agents/program.hpp"
#include "entries/source_kinds.hpp"
#include "game/player_spec.hpp"

namespace arbiter::tournament {

inline constexpr const char* java_classes = ".classes";

// A file of the system's that building or playing needs.
struct Requirement {
  std::filesystem::path file;  // "/usr/bin/make"
  std::string package;         // Debian's, "make"
};

// An entry in the cache.
struct BuiltEntry {
  std::filesystem::path folder;  // its files and what the build made, as it is to find them
  std::filesystem::path main;    // relative to `folder`
  std::string main_class;        // in Java, the class that has the marker, with its package
};

struct Recipe {
  // Covers all else in the recipe that decides play, such as an adapter's text. It is part of an
  // entry's version. `provided` is hashed with the entry's own files, and need not be covered.
  std::string identity{};
  Language language = Language::Other;

  // The main file has one of these names, which are shell patterns in any letter case, and its
  // text without comments matches `marker`, an RE2 expression, unless that is empty. Of several,
  // the one is taken that is no backup or test, has an earlier name, and is at the top of the
  // folder. If that leaves more than one, the author is told so. Without names, it may be any
  // source file in the language.
  std::vector<std::string> names{};
  std::string marker{};
  std::string wanted{};  // ends "it has no ...": "Python file with a class Strategy"
  // A folder of the instructor's files, which are put beside the main file, and are never the main
  // file themselves. Those in Java are compiled with the entry.
  std::filesystem::path provided{};
  bool replaces_own_files = true;  // or else an entry keeps its own file of the same name

  // If one is missing, the run stops and no entry is blamed. Those of `language` are added.
  std::vector<Requirement> requirements{};
  // Is run confined in a copy of the main file's folder, which is then the BuiltEntry's `folder`.
  // "{main}" in a word is the main file's name. A status other than 0 is the author's fault, and
  // the output says why.
  std::vector<std::string> build{};
  std::vector<std::string> readable{};  // by the build, beyond the system's files and its own

  // The caller fills in the name, spec and content_hash of the program's facts, and nothing else.
  // Empty for a plugin.
  std::function<Program(const BuiltEntry&, const OptionMap& options, const PlayerLimits&)> start{};
};

// The recipes that an entry with these options may follow: that of its `interface`, or else those
// for C++, Python and Java.
std::vector<Recipe> recipes_for(const OptionMap& options);

// Each throws Error::Failed, with the package to install.
void require_installed(const Requirement& requirement);
void require_installed(const Recipe& recipe);

// An entry's classes, its folder and the libraries in it, with colons between them.
std::string java_class_path(const BuiltEntry& entry);

}  // namespace arbiter::tournament
