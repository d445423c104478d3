#include "registry.hpp"

#include <string>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

namespace arbiter {
namespace {

OptionMap with_defaults(const Rules& rules, OptionMap options) {
  for (const GameOption& option : rules.options) options.emplace(option.key, option.fallback);
  for (auto& [key, value] : options) {
    constexpr std::size_t longest = 256;
    if (value.size() > longest) {
      throw Error(Error::Invalid,
                  "option " + quote(key) + " is over " + std::to_string(longest) + " bytes long");
    }
    value = lower_case(value);
  }
  return options;
}

}  // namespace

const Rules& RulesRegistry::find(std::string_view name) const {
  if (name.empty()) return all().front();
  std::string wanted = lower_case(name);
  // A shipped game's hash is the empty one, so NAME@ is that game, whatever has taken its name.
  const bool is_shipped = wanted.ends_with('@');
  if (is_shipped) wanted.pop_back();
  if (const auto mark = wanted.find('@'); mark != std::string::npos) {
    try {
      return library(wanted.substr(mark + 1));
    } catch (const Error& error) {
      throw error.at("cannot find the rules " + quote(name));
    }
  }
  std::vector<std::string_view> names;
  for (const Rules& rules : is_shipped ? shipped() : all()) {
    if (rules.name == wanted) return rules;
    names.emplace_back(rules.name);
  }
  throw Error(Error::Invalid, "unknown game " + quote(name) + "; try " + join(names, ", ") +
                                  ", or the path of a library, such as ./mine.so");
}

const Rules& RulesRegistry::library(const std::string& /*hash*/) const {
  throw Error(Error::NotFound, "this program loads no libraries of rules");
}

OptionMap complete_options(const Rules& rules, const OptionMap& given) {
  start_game(rules, given);
  OptionMap options = with_defaults(rules, given);
  for (const GameOption& option : rules.options) {
    if (option.variant && options[option.key] == option.fallback) options.erase(option.key);
  }
  return options;
}

std::string variant_of(const Rules& rules, const OptionMap& options) {
  std::vector<std::string> changes;
  for (const GameOption& option : rules.options) {
    const auto given = options.find(option.key);
    if (!option.variant || given == options.end()) continue;
    const std::string value = lower_case(given->second);
    if (value != option.fallback) changes.push_back(option.key + '=' + printable(value));
  }
  return join(changes, ", ");
}

std::unique_ptr<State> start_game(const Rules& rules, const OptionMap& given) {
  try {
    Options options(with_defaults(rules, given));
    auto state = rules.start(options);
    options.refuse_unknown();
    return state;
  } catch (const RulesFailure&) {
    throw;
  } catch (const Error& error) {
    throw error.at(rules.name);
  }
}

}  // namespace arbiter
