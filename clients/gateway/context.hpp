#pragma once

#include "gateway/allow_list.hpp"
#include "gateway/async_referee.hpp"
#include "gateway/comment_log.hpp"
#include "gateway/event_loop.hpp"
#include "gateway/settings.hpp"

namespace arbiter::gateway {

// What all of a gateway's connections share, on the loop's thread.
struct Context {
  Context(Settings given, const Connection& connection)
      : settings(std::move(given)),
        allowed(AllowList::parse(settings.allow_remote)),
        referee(calls, connection) {}

  Settings settings;
  AllowList allowed;
  CommentLog comments;
  EventLoop loop;
  PendingCalls calls{loop};
  AsyncReferee referee;  // for the gateway's own calls
};

}  // namespace arbiter::gateway
