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

#include "auth/principal.hpp"
#include "auth/visibility.hpp"
#include "quota/quota.hpp"

namespace arbiter {

// One call in progress. Any thread may use it, for as long as it likes. This is the only way out of
// the referee, and it takes from each reply and error what the caller may not see.
class Call {
 public:
  Call(const RulesRegistry& registry, const google::protobuf::MethodDescriptor& method,
       Principal principal)
      : registry_(registry), method_(method), principal_(std::move(principal)) {}
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  virtual ~Call() = default;

  [[nodiscard]] const RulesRegistry& registry() const { return registry_; }
  [[nodiscard]] const Principal& principal() const { return principal_; }

  // When the whole request had arrived, in milliseconds since 1970.
  [[nodiscard]] std::int64_t received_ms() const { return received_ms_; }

  // Stops when the caller has gone or the server is shutting down.
  [[nodiscard]] virtual std::stop_token stop_token() const = 0;

  // Waits while the caller is far behind in reading. `seat` is as for `redact`.
  template <typename Response>
  void send(Response response, Viewer seat = spectator) {
    redact(registry_, response, principal_, seat);
    write(response.SerializeAsString());
  }

  // Never waits: if the caller is far behind, the oldest unsent response is dropped.
  void send_latest(const SharedReply& response) { write_latest(response.bytes_for(principal_)); }

  // Ends the call after what was sent. Only the first counts.
  void finish(const std::optional<Error>& failure = {});

  // Ends the call with a failure, and stops its handler.
  virtual void cut_off(const Error& reason) = 0;

 private:
  virtual void write(const std::string& response) = 0;
  virtual void write_latest(const std::string& response) = 0;
  virtual void close(const std::optional<Error>& failure) = 0;

  const RulesRegistry& registry_;
  const google::protobuf::MethodDescriptor& method_;
  Principal principal_;
  std::int64_t received_ms_ = calendar_ms();
};

using CallHandle = std::shared_ptr<Call>;

Error room_was_needed();

// Charges the call to its caller, for as long as the result is kept; null for the operator. Throws
// Error::OverLimit. The call is cut off if it must later make room for another's.
[[nodiscard]] Quota::Handle take_share(Quota& quota, const CallHandle& call,
                                       std::int64_t amount = 1);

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

  explicit Router(const RulesRegistry& registry) : registry_(registry) {}

  // Response handle(const Request&, Call&)
  template <typename Request, typename Handler>
  void unary(const Handler& handle, Thread thread = Thread::Pool) {
    deferred<Request>(thread, [handle](const Request& request, const CallHandle& call) {
      call->send(handle(request, *call));
      call->finish();
    });
  }

  // void handle(const Request&, Call&), which sends any number of responses.
  template <typename Request, typename Handler>
  void stream(const Handler& handle) {
    deferred<Request>(Thread::Own, [handle](const Request& request, const CallHandle& call) {
      handle(request, *call);
      call->finish();
    });
  }

  // void handle(const Request&, const CallHandle&), which sees to it that the call is finished
  // some time. A stream that may stay open for long belongs here, since it holds no thread.
  template <typename Request, typename Handler>
  void deferred(Thread thread, const Handler& handle) {
    routes_.push_back({&Request::default_instance(), thread,
                       [handle](const google::protobuf::Message& request, const CallHandle& call) {
                         handle(static_cast<const Request&>(request), call);
                       }});
  }

  [[nodiscard]] const RulesRegistry& registry() const { return registry_; }
  [[nodiscard]] const std::vector<Route>& routes() const { return routes_; }

 private:
  const RulesRegistry& registry_;
  std::vector<Route> routes_;
};

}  // namespace arbiter
