#include "entries/source_player.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "entries/build_cache.hpp"
#include "entries/interface.hpp"

namespace arbiter::tournament {
namespace {

namespace fs = std::filesystem;

constexpr int max_reading_tries = 3;

// Says what the author may not expect: that a file of theirs was not compiled.
Error with_unused_files(const Error& error, const FileNames& unused) {
  const std::string line = line_of_names("\nLeft out as backups or tests: ", unused);
  return {error.kind(), std::string(trim(error.what() + line))};
}

// After a comma, "x=" would begin another option.
std::string as_option_value(const fs::path& name) {
  std::string text = printable(name.native());
  std::ranges::replace(text, '=', '_');
  return text;
}

// If the likely sources leave a function undefined, more of them are compiled.
SourceBuild build_once(PlayerSpec source, const BuildCache& cache, const CompileSettings& settings,
                       SubmissionSettings reading) {
  std::optional<Error> first_failure;
  std::string failed_hash;
  for (const CppSources sources :
       {CppSources::Likely, CppSources::AllButBackups, CppSources::All}) {
    reading.cpp_sources = sources;
    const Submission submission(source.name, reading);
    if (submission.hash() == failed_hash) continue;
    try {
      source.name = cache.player_for(submission, settings);
      if (submission.recipe() == nullptr) source.options.erase("interface");
      if (submission.is_lone_source()) {
        source.options[source_name_option] =
            as_option_value(submission.original_name(submission.main()));
      }
      FileNames files;
      for (const fs::path& file : submission.chosen().files) {
        files.insert(submission.original_name(file));
      }
      return {std::move(source), submission.hash(), std::move(files), submission.chosen().unused,
              submission.chosen().missing};
    } catch (const SubmissionChanged&) {
      throw;
    } catch (const Error& error) {
      if (error.kind() != Error::BadData) throw;
      const bool undefined =
          std::string_view(error.what()).find("undefined reference") != std::string_view::npos;
      if (!first_failure && !undefined) throw;
      if (!first_failure) first_failure = with_unused_files(error, submission.chosen().unused);
      if (!undefined) break;
      failed_hash = submission.hash();
    }
  }
  throw Error(*first_failure);
}

Program program_in_cache(PlayerSpec spec, const PlayerLimits& limits) {
  spec.options.erase(source_name_option);
  const ProgramManifest manifest = ProgramManifest::read(spec.name);
  for (const Recipe& recipe : recipes_for(spec.options)) {
    if (recipe.language != manifest.language || recipe.identity != manifest.identity ||
        !recipe.start) {
      continue;
    }
    require_installed(recipe);
    Program program = recipe.start(manifest.entry, spec.options, limits);
    program.facts.content_hash = manifest.hash;
    return program;
  }
  throw Error(Error::Refused, "its interface is not the one that it was built for");
}

}  // namespace

std::string line_of_names(std::string_view heading, const FileNames& files) {
  constexpr std::size_t max_named = 20;
  std::vector<std::string> names;
  for (const fs::path& file : files) {
    if (names.size() < max_named) names.push_back(printable(file.native()));
  }
  if (files.size() > max_named)
    names.push_back(fmt::format("and {} more", files.size() - max_named));
  return names.empty() ? "" : fmt::format("{}{}\n", heading, join(names, ", "));
}

std::string SourceBuild::describe_files() const {
  return line_of_names("        its files: ", files) + line_of_names("        left out: ", unused) +
         line_of_names("        named in its code, but missing: ", missing);
}

SourceBuild build_source(const PlayerSpec& source, const fs::path& build_cache,
                         const CompileSettings& settings, bool among_others) {
  require_outside_its_interface(source);
  fs::create_directories(build_cache);
  const SubmissionSettings reading{.recipes = recipes_for(source.options),
                                   .links = settings.trusted ? Links::Anywhere : Links::Inside,
                                   .among_others = among_others,
                                   .temporary_folder = build_cache};
  for (int tries = 1;; ++tries) {
    try {
      return build_once(source, BuildCache(build_cache), settings, reading);
    } catch (const SubmissionChanged&) {
      if (tries == max_reading_tries) throw;
    }
  }
}

ResolverSettings with_source_players(ResolverSettings settings,
                                     std::function<fs::path()> build_cache, std::stop_token stop,
                                     bool sanitize) {
  settings.build = [build_cache = std::move(build_cache), trusted = settings.trusted,
                    limits = settings.limits, stop, sanitize](PlayerSpec spec) -> BuiltPlayer {
    if (fs::is_directory(spec.name) || is_program_file(spec.name)) {
      spec = build_source(spec, build_cache(),
                          {.trusted = trusted, .sanitize = sanitize, .stop = stop})
                 .player;
    }
    if (fs::path(spec.name).filename() != ProgramManifest::file_name) return spec;
    return program_in_cache(std::move(spec), limits);
  };
  return settings;
}

fs::path build_cache_of(const fs::path& database) {
  if (database != ":memory:") return fs::absolute(database).concat("-entries");
  static const ScratchFolder scratch;
  return scratch.path();
}

}  // namespace arbiter::tournament
