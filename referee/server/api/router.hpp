// Connects gRPC methods to plain functions, which need none of gRPC's headers. A method is known
// by its request type. An Error that a handler throws becomes the call's status.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include <google/protobuf/message.h>

#include <arbiter/error.hpp>

#include "live/privilege.hpp"

namespace arbiter {

// One call in progress. Any thread may use it, for as long as it likes.
class Call {
 public:
  Call() = default;
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  virtual ~Call() = default;

  [[nodiscard]] virtual Privilege privilege() const = 0;

  // Stops when the caller has gone or the server is shutting down.
  [[nodiscard]] virtual std::stop_token stop_token() const = 0;

  // Waits while the caller is far behind in reading.
  virtual void send(const google::protobuf::Message& response) = 0;

  // Never waits: if the caller is far behind, the oldest unsent response is dropped. It comes
  // serialized, since many calls are sent the same.
  virtual void send_latest(const std::string& response) = 0;

  // Ends the call after what was sent. Only the first counts.
  virtual void finish(const std::optional<Error>& failure = {}) = 0;

  // Throws Error::Denied, saying that `what` needs the operator's token, unless the caller has it.
  void require_operator(const std::string& what) const;
};

using CallHandle = std::shared_ptr<Call>;

class Router {
 public:
  // Where a handler runs.
  enum class Thread {
    Network,  // it must not block
    Pool,     // it may block for a moment, as on the database or to load a plugin
    Own,      // it may take as long as it likes, but heeds the stop token
  };

  struct Route {
    const google::protobuf::Message* request;  // a prototype
    Thread thread;
    std::function<void(const google::protobuf::Message&, const CallHandle&)> handle;
  };

  // Response handle(const Request&, Call&)
  template <typename Request, typename Handler>
  void unary(Handler handle, Thread thread = Thread::Pool) {
    deferred<Request>(thread, [handle](const Request& request, const CallHandle& call) {
      call->send(handle(request, *call));
      call->finish();
    });
  }

  // void handle(const Request&, Call&), which sends any number of responses.
  template <typename Request, typename Handler>
  void stream(Handler handle) {
    deferred<Request>(Thread::Own, [handle](const Request& request, const CallHandle& call) {
      handle(request, *call);
      call->finish();
    });
  }

  // void handle(const Request&, const CallHandle&), which sees to it that the call is finished
  // some time. A stream that may stay open for long belongs here, since it holds no thread.
  template <typename Request, typename Handler>
  void deferred(Thread thread, Handler handle) {
    routes_.push_back({&Request::default_instance(), thread,
                       [handle](const google::protobuf::Message& request, const CallHandle& call) {
                         handle(static_cast<const Request&>(request), call);
                       }});
  }

  [[nodiscard]] const std::vector<Route>& routes() const { return routes_; }

 private:
  std::vector<Route> routes_;
};

}  // namespace arbiter
