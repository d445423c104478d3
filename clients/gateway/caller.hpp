#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <utility>

#include "connection/connection.hpp"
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

  // The source cancels the stream.
  std::stop_source stream(const Connection::Message& request, Connection::OnMessage on_response,
                          Connection::OnEnd on_end, Authority authority = Authority::Visitor);

  // After an error the response is empty.
  template <typename Response>
  void call(const Connection::Message& request,
            std::function<void(const Response&, const std::optional<Error>&)> done,
            Authority authority = Authority::Visitor) {
    const auto response = std::make_shared<Response>();
    stream(
        request, [response](const Connection::Message& message) { response->CopyFrom(message); },
        [response, done = std::move(done)](const auto& error) { done(*response, error); },
        authority);
  }

  [[nodiscard]] bool is_idle() const { return calls_.empty(); }

 private:
  struct Call {
    Connection::OnMessage on_response;
    Connection::OnEnd on_end;
    std::stop_source stop{};
  };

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
