#pragma once

#include <any>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <type_traits>
#include <utility>

#include "api/connection.hpp"
#include "gateway/loop.hpp"

namespace arbiter::gateway {

// Whose word a call has behind it. Nothing that a client typed may go with the operator's.
enum class Authority : std::uint8_t { Visitor, Operator };

// Calls the referee from the loop's thread, and has the answers handled there.
class Caller {
 public:
  Caller(Loop& loop, const Connection& referee);
  Caller(const Caller&) = delete;
  Caller& operator=(const Caller&) = delete;
  // Cancels what is under way, without running its handlers.
  ~Caller();

  // `digest` runs on one of gRPC's threads and takes what is wanted of each response, which is far
  // cheaper than copying it whole. The source cancels the stream.
  template <typename Response, typename Digested>
  std::stop_source stream(const Connection::Message& request, Digested (*digest)(const Response&),
                          std::type_identity_t<std::function<void(Digested&)>> on_response,
                          Connection::OnEnd on_end, Authority authority = Authority::Visitor) {
    return start(request, authority,
                 [digest](const Connection::Message& response) {
                   return std::any(digest(static_cast<const Response&>(response)));
                 },
                 {[on_response = std::move(on_response)](std::any& digested) {
                    on_response(std::any_cast<Digested&>(digested));
                  },
                  std::move(on_end)});
  }

  // After an error the response is empty.
  template <typename Response>
  void call(const Connection::Message& request,
            std::function<void(const Response&, const std::optional<Error>&)> done,
            Authority authority = Authority::Visitor) {
    const auto kept = std::make_shared<Response>();
    stream<Response, Response>(
        request, [](const Response& response) { return response; },
        [kept](Response& response) { *kept = std::move(response); },
        [kept, done = std::move(done)](const auto& error) { done(*kept, error); }, authority);
  }

  [[nodiscard]] bool is_idle() const { return calls_.empty(); }

 private:
  struct Call {
    std::function<void(std::any&)> on_response;
    Connection::OnEnd on_end;
    std::stop_source stop{};
  };

  std::stop_source start(const Connection::Message& request, Authority authority,
                         std::function<std::any(const Connection::Message&)> digest, Call call);

  Loop& loop_;
  Connection as_operator_;
  Connection as_visitor_;
  // The handlers stay here, so that what they own is never destroyed on one of gRPC's threads.
  std::map<std::uint64_t, Call> calls_;
  std::uint64_t next_id_ = 0;

  std::mutex mutex_;
  std::condition_variable none_running_;
  int running_ = 0;
};

}  // namespace arbiter::gateway
