#include "tournament/pseudonyms.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <vector>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "crypto/digest.hpp"

namespace arbiter::tournament {
namespace {

// Changing these lists changes every pseudonym, and has every game played again.
constexpr std::array pseudonym_colours = {
    "Amber",  "Azure", "Bronze", "Cedar",  "Cobalt", "Copper",  "Coral",  "Crimson",
    "Ember",  "Fern",  "Golden", "Hazel",  "Indigo", "Ivory",   "Jade",   "Lemon",
    "Lilac",  "Maple", "Mint",   "Ochre",  "Olive",  "Pearl",   "Plum",   "Ruby",
    "Russet", "Sage",  "Silver", "Sienna", "Teal",   "Scarlet", "Violet", "Willow"};
constexpr std::array pseudonym_animals = {
    "Badger", "Beaver", "Bison",  "Crane", "Dolphin", "Eagle",  "Falcon", "Finch",
    "Fox",    "Gecko",  "Hare",   "Heron", "Ibex",    "Jaguar", "Kiwi",   "Koala",
    "Lark",   "Lynx",   "Marten", "Moose", "Newt",    "Orca",   "Osprey", "Otter",
    "Owl",    "Panda",  "Puffin", "Raven", "Seal",    "Swift",  "Tiger",  "Wren"};

std::string ids_of(const v1::Authors& authors) {
  std::set<std::string> ids;
  for (const v1::Student& student : authors.students()) ids.insert(student.id());
  return join(ids, "\n");
}

}  // namespace

std::string pseudonym_for(const std::string& key, const std::string& ids, int attempt) {
  const std::string hash = digest(fmt::format("{} {} {}", key, attempt, ids));
  const auto draw = [&](int place) { return std::stoul(hash.substr(6 * place, 6), nullptr, 16); };
  return fmt::format("{} {} {}", pseudonym_colours.at(draw(0) % pseudonym_colours.size()),
                     pseudonym_animals.at(draw(1) % pseudonym_animals.size()),
                     1000 + draw(2) % 9000);
}

void give_pseudonyms(v1::TournamentSpec& spec) {
  if (!spec.has_roster()) return;
  v1::Roster& roster = *spec.mutable_roster();
  if (roster.pseudonym_key().empty()) roster.set_pseudonym_key(unguessable_token());
  std::set<std::string> taken;
  std::multimap<std::string, v1::Entry> by_ids;
  std::vector<v1::Entry*> places;
  for (v1::Entry& entry : *spec.mutable_entries()) {
    if (entry.has_authors()) {
      by_ids.emplace(ids_of(entry.authors()), entry);
      places.push_back(&entry);
    } else {
      taken.insert(entry.name());
    }
  }
  std::map<std::string, v1::Entry> by_pseudonym;
  for (auto& [ids, entry] : by_ids) {
    std::string pseudonym = entry.authors().pseudonym();  // an arena has given its own
    for (int attempt = 0; pseudonym.empty() || !taken.insert(pseudonym).second; ++attempt) {
      pseudonym = pseudonym_for(roster.pseudonym_key(), ids, attempt);
    }
    entry.mutable_authors()->set_name(entry.name());
    entry.mutable_authors()->set_pseudonym(pseudonym);
    if (!roster.show_names()) entry.set_name(pseudonym);
    by_pseudonym[pseudonym] = std::move(entry);
  }
  for (auto place = places.begin(); auto& [pseudonym, entry] : by_pseudonym) {
    **place++ = std::move(entry);
  }
}

const std::string& real_name(const v1::Entry& entry) {
  return entry.authors().name().empty() ? entry.name() : entry.authors().name();
}

v1::Tournament with_real_names(v1::Tournament tournament) {
  for (v1::Standing& standing : *tournament.mutable_standings()) {
    const std::string& name = standing.authors().name();
    const std::string shown = standing.tally().name();
    if (name.empty() || name == shown) continue;
    standing.mutable_tally()->set_name(name);
    for (std::string& warning : *tournament.mutable_warnings()) {
      // Warnings list names with commas between them, and Canvas writes "Sample, Ada".
      boost::replace_all(warning, shown,
                         name.find(',') == std::string::npos ? name : '"' + name + '"');
    }
    for (v1::Comparison& comparison : *tournament.mutable_comparisons()) {
      if (comparison.first() == shown) comparison.set_first(name);
      if (comparison.second() == shown) comparison.set_second(name);
    }
  }
  auto& excluded = *tournament.mutable_excluded();
  for (v1::Entry& entry : excluded) entry.set_name(std::string(real_name(entry)));
  if (tournament.has_roster()) {
    std::sort(
        excluded.pointer_begin(), excluded.pointer_end(),
        [](const v1::Entry* one, const v1::Entry* other) { return one->name() < other->name(); });
  }
  return tournament;
}

}  // namespace arbiter::tournament
