#include "reports/fault_reports.hpp"

#include <optional>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "files/files.hpp"
#include "reports/wording.hpp"

namespace arbiter::reports {
namespace {

constexpr std::string_view between_names = " in the tournament ";

// A report's first line names an entry and the tournament, and its file is named after that entry.
std::optional<std::string> recognise_report(const std::string& line, const std::string& stem) {
  for (auto at = line.find(between_names); at != std::string::npos;
       at = line.find(between_names, at + 1)) {
    const std::string own = file_stem(line.substr(0, at));
    if (stem == own ||
        (stem.starts_with(own + " (") && stem.ends_with(')') &&
         parse_number<int>(stem.substr(own.size() + 2, stem.size() - own.size() - 3)))) {
      return line.substr(at + between_names.size());
    }
  }
  return std::nullopt;
}

}  // namespace

FaultReports::FaultReports(const RulesRegistry& registry, const std::filesystem::path& folder)
    : registry_(registry), folder_(folder, ".txt", recognise_report) {}

void FaultReports::commit(const v1::Tournament& tournament) {
  const std::string& title = tournament.summary().name();
  const auto write = [&](const std::string& entry, const v1::Authors& authors,
                         const std::string& text) {
    const std::string& name = authors.name().empty() ? entry : authors.name();
    const std::string alias = name == entry ? "" : "In the standings it is " + entry + ".\n";
    replace_file(folder_.claim(name),
                 fmt::format("{}{}{}\n\n{}{}", name, between_names, title, alias, text));
  };
  for (const v1::Standing& standing : tournament.standings()) {
    const v1::Tally& tally = standing.tally();
    const std::string faults = describe_faults(tally);
    const std::string verdict = faults.empty() ? "no faults."
                                               : fmt::format("{}. Up to {} of each kind follow.",
                                                             faults, ForfeitExamples::of_a_kind);
    write(tally.name(), standing.authors(),
          counted(tally.games(), "game") + ", " + verdict + '\n' +
              examples_.describe(registry_, tally.name()));
  }
  for (const v1::Entry& entry : tournament.excluded()) {
    write(entry.name(), entry.authors(), "It could not play: " + entry.problem() + '\n');
  }
  folder_.remove_unclaimed(title);
}

}  // namespace arbiter::reports
