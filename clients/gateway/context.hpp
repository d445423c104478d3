#pragma once

#include "gateway/allow_list.hpp"
#include "gateway/caller.hpp"
#include "gateway/loop.hpp"
#include "gateway/settings.hpp"

namespace arbiter::gateway {

// What all of a gateway's connections share, on the loop's thread.
struct Context {
  Context(Settings given, const Connection& referee)
      : settings(std::move(given)),
        allowed(AllowList::parse(settings.allow_remote)),
        caller(loop, referee) {}

  Settings settings;
  AllowList allowed;
  Loop loop;
  Caller caller;
};

}  // namespace arbiter::gateway
