#include <algorithm>
#include <cstdint>
#include <memory>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "cli/commands.hpp"
#include "cli/flag_values.hpp"
#include "cli/match_flags.hpp"
#include "cli/output.hpp"
#include "reports/results_json.hpp"
#include "reports/wording.hpp"
#include "stats/comparison.hpp"

namespace arbiter::cli {
namespace {

struct StatsArguments {
  std::optional<std::string> wdl;
  std::optional<std::string> pairs;
  SprtFlags test;
  bool json = false;
};

std::vector<std::int64_t> parse_counts(const std::string& flag, const std::string& text, int size) {
  if (std::ranges::count(text, ',') + 1 != size || std::ssize(split(text, ",")) != size) {
    throw Error(Error::Invalid, fmt::format("{} needs {} counts with commas between, not {}", flag,
                                            size, quote(text)));
  }
  std::vector<std::int64_t> counts;
  for (const std::string_view count : split(text, ",")) {
    counts.push_back(
        parse_count("each count of " + flag, std::string(trim(count)), 0, 1'000'000'000));
  }
  return counts;
}

void run_stats(const StatsArguments& arguments) {
  if (arguments.wdl.has_value() == arguments.pairs.has_value()) {
    throw Error(Error::Invalid, "give either --wdl W,D,L or --pairs LL,LD,DD,WD,WW");
  }
  auto counts = arguments.wdl ? parse_counts("--wdl", *arguments.wdl, 3)
                              : parse_counts("--pairs", arguments.pairs.value_or(""), 5);
  if (arguments.wdl) std::ranges::reverse(counts);
  const v1::Comparison comparison = stats::compare(counts, arguments.test.sprt());
  if (arguments.json) return print_json(reports::json_of(comparison));
  fmt::print("{}", reports::describe_comparison(comparison));
}

}  // namespace

void add_stats_command(CLI::App& app) {
  const auto arguments = std::make_shared<StatsArguments>();
  CLI::App& command = *app.add_subcommand("stats", "Work out Elo, LOS and a test from counts");
  command.add_option("--wdl", arguments->wdl, "The first player's wins, draws and losses")
      ->type_name("W,D,L");
  command
      .add_option("--pairs", arguments->pairs, "Pairs of games in which it scored 0, 1/2, ... 2")
      ->type_name("LL,LD,DD,WD,WW");
  arguments->test.add_to(command);
  command.add_flag("--json", arguments->json, "Print the result as JSON");
  command.footer(
      "Examples:\n"
      "  arbiter stats --wdl 120,40,90\n"
      "  arbiter stats --pairs 12,80,210,104,19 --sprt 0,5 --model logistic");
  command.callback([arguments] { run_stats(*arguments); });
}

}  // namespace arbiter::cli
