#pragma once

#include <string>
#include <string_view>

#include <boost/dll/shared_library.hpp>
#include <dlfcn.h>

#include <arbiter/detail/imported_rules.hpp>

namespace arbiter {

// Loads a library of rules into this process for good. Throws Error::BadData with the reason.
inline Rules open_rules_library(const std::string& path) {
  boost::dll::fs::error_code failure;
  const boost::dll::shared_library library(
      path,
      boost::dll::load_mode::rtld_now | static_cast<boost::dll::load_mode::type>(RTLD_NODELETE),
      failure);
  if (failure) {
    const char* said = ::dlerror();
    std::string_view reason = said != nullptr ? said : "the loader refused it";
    if (reason.starts_with(path + ": ")) reason.remove_prefix(path.size() + 2);
    throw Error(Error::BadData, "it is not a library that can be loaded (" + std::string(reason) +
                                    "); `arbiter rules build` makes one from source");
  }
  if (!library.has("arbiter_rules")) {
    throw Error(Error::BadData, library.has("arbiter_plugin")
                                    ? "it is a player, and not the rules of a game"
                                    : "it exports no arbiter_rules: its source lacks "
                                      "ARBITER_RULES(...)");
  }
  return detail::import_rules(library.get<const ArbiterRules*()>("arbiter_rules")());
}

}  // namespace arbiter
