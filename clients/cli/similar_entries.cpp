#include "cli/similar_entries.hpp"

#include <algorithm>
#include <mutex>

#include <boost/json/value_from.hpp>
#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "cli/interrupt.hpp"
#include "cli/known_rules.hpp"
#include "cli/output.hpp"
#include "entries/entry_builder.hpp"
#include "entries/interface.hpp"
#include "play/test_positions.hpp"
#include "reports/wording.hpp"
#include "system/resources.hpp"
#include "threads/thread_group.hpp"
#include "tournament/formats.hpp"
#include "tournament/pseudonyms.hpp"
#include "tournament/textbook_play.hpp"

namespace arbiter::cli {
namespace {

using tournament::AlikeEntries;
using tournament::Choices;

std::vector<Choices> ask_entries(const v1::TournamentSpec& spec, const tournament::Players& players,
                                 const tournament::Conditions& conditions, Progress& progress) {
  const bool from_start = std::ranges::any_of(players, [](const auto& named) {
    return named.second && !named.second->facts().takes_openings;
  });
  std::vector<Choices> all(spec.entries_size());
  std::mutex mutex;
  int done = 0;
  run_in_parallel(all.size(), conditions.settings().jobs(), [&](std::size_t index) {
    if (interrupt_token().stop_requested()) throw Error(Error::Cancelled, "interrupted");
    const v1::Entry& entry = spec.entries(static_cast<int>(index));
    const std::string& name = tournament::real_name(entry);
    all[index].name = name;
    if (entry.problem().empty()) {
      const DryRunSetup setup{players.at(entry.name()), &conditions.rules(), conditions.options(),
                              conditions.settings().clock(), conditions.settings().seed()};
      PlainWaiter waiter;
      all[index] = ask_test_positions(setup, name, from_start, waiter);
    }
    all[index].baseline = entry.baseline();
    const std::scoped_lock lock(mutex);
    progress.show(++done, spec.entries_size(), "entries");
  });
  return all;
}

void print_alike(const std::string& heading, const std::vector<AlikeEntries>& groups) {
  if (groups.empty()) return;
  fmt::print("\n{}\n", heading);
  for (const AlikeEntries& group : groups) {
    fmt::print("  {}\n    {}{:.0f}% of {} moves are the same; {:.0f}% is usual for them.{}\n",
               join(group.names, "; "), group.names.size() > 2 ? "At least " : "",
               100 * group.agreement, group.positions, 100 * group.usual,
               group.like.empty() ? "" : " Like " + group.like + ".");
  }
}

boost::json::array alike_as_json(const std::vector<AlikeEntries>& groups) {
  boost::json::array array;
  for (const AlikeEntries& group : groups) {
    array.push_back({{"names", boost::json::value_from(group.names)},
                     {"agreement", group.agreement},
                     {"positions", group.positions},
                     {"usual", group.usual},
                     {"like", group.like}});
  }
  return array;
}

}  // namespace

void print_similar_entries(const TournamentArguments& arguments) {
  const tournament::TournamentSource source = source_of(arguments);
  const RefereeSettings local = complete(arguments.referee.local);
  PlayerResolver resolver(local.resolver);
  v1::TournamentSpec spec = source.completed([&] {
    std::vector<std::string> names;
    for (const v1::Plugin& plugin : resolver.list()) names.push_back(plugin.name());
    return names;
  });
  tournament::suit_settings_to_interfaces(spec);
  v1::MatchSettings& settings = *spec.mutable_settings();
  if (!settings.has_seed()) settings.set_seed(0);
  if (settings.jobs() == 0) settings.set_jobs(default_jobs(local.resolver.limits.memory_mb));
  const tournament::Conditions conditions(known_rules(), settings);

  Progress progress;
  const tournament::Players players =
      tournament::EntryBuilder{resolver, conditions, build_cache(local.database),
                               local.resolver.trusted, interrupt_token()}
          .admit(spec, [&](int ready) { progress.show(ready, spec.entries_size(), "builds"); });
  const std::vector<Choices> choices = ask_entries(spec, players, conditions, progress);
  progress.clear();

  tournament::TextbookPlay textbook(conditions.rules(), conditions.options());
  std::vector<AlikeEntries> pairs;
  std::vector<AlikeEntries> groups;
  std::vector<AlikeEntries> explained;
  for (AlikeEntries& alike : tournament::find_alike(
           choices, [&](const Choices& entry) { return textbook.name_of(entry); })) {
    auto& list = !alike.like.empty() ? explained : alike.names.size() == 2 ? pairs : groups;
    list.push_back(std::move(alike));
  }
  std::vector<std::string> not_compared;
  std::string reasons;
  for (int index = 0; const Choices& chosen : choices) {
    const v1::Entry& entry = spec.entries(index++);
    if (std::ssize(chosen.moves) >= tournament::min_shared_positions) continue;
    not_compared.push_back(chosen.name);
    reasons += fmt::format("  {}: {}\n", chosen.name,
                           entry.problem().empty() ? "it answered too few of the positions"
                                                   : tournament::brief_problem(entry));
  }
  if (choices.size() - not_compared.size() < 2) {
    fmt::print(stderr, "{}", reasons);
    throw Error(Error::BadData, "fewer than two entries can be compared");
  }

  if (arguments.outputs.json) {
    return print_json({{"pairs", alike_as_json(pairs)},
                       {"groups", alike_as_json(groups)},
                       {"explained", alike_as_json(explained)},
                       {"not_compared", boost::json::value_from(not_compared)}});
  }
  fmt::print("Compared {}. This is a hint of which sources to read, and never a verdict.\n",
             reports::counted(std::ssize(choices) - std::ssize(not_compared), "entry"));
  if (pairs.empty()) fmt::print("\nNo pair stands out from the class.\n");
  print_alike("Pairs that play far more alike than the rest of the class:", pairs);
  print_alike("Larger groups, which usually share starter code or a well-known method:", groups);
  print_alike("Alike for a known reason:", explained);
  if (!reasons.empty()) fmt::print("\nNot compared:\n{}", reasons);
}

}  // namespace arbiter::cli
