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
#include "gateway/event_loop.hpp"

namespace arbiter::gateway {

// Whether a call carries the operator's token. Such a call has no client's text but their name.
enum class Authority : std::uint8_t { Anonymous, Operator };

// The calls to the referee that are under way, for the loop's thread.
class PendingCalls {
 public:
  struct Call {
    std::function<void(std::any&)> on_response;
    Connection::OnEnd on_end;
    std::stop_source stop{};
  };

  explicit PendingCalls(EventLoop& loop) : loop_(loop) {}
  PendingCalls(const PendingCalls&) = delete;
  PendingCalls& operator=(const PendingCalls&) = delete;
  // Cancels what is under way, without running its handlers.
  ~PendingCalls();

  std::stop_source start(const Connection& connection, const Connection::Message& request,
                         std::function<std::any(const Connection::Message&)> extract, Call call);

  [[nodiscard]] bool is_idle() const { return calls_.empty(); }

 private:
  EventLoop& loop_;
  // The handlers stay here, so that what they own is never destroyed on one of gRPC's threads.
  std::map<std::uint64_t, Call> calls_;
  std::uint64_t next_id_ = 0;

  std::mutex mutex_;
  std::condition_variable none_running_;
  int running_ = 0;
};

// Calls the referee from the loop's thread, and has the answers handled there.
class AsyncReferee {
 public:
  AsyncReferee(PendingCalls& calls, const Connection& referee)
      : calls_(calls), as_operator_(referee), anonymous_(referee.as_visitor()) {}

  // As Connection::on_behalf_of.
  [[nodiscard]] AsyncReferee on_behalf_of(const std::string& address, const std::string& id) const {
    return {calls_, as_operator_.on_behalf_of(address, id)};
  }

  // `extract` runs on one of gRPC's threads and takes what is wanted of each response, which is far
  // cheaper than copying it whole. The source cancels the stream.
  template <typename Response, typename Extracted>
  std::stop_source stream(const Connection::Message& request, Extracted (*extract)(const Response&),
                          std::type_identity_t<std::function<void(Extracted&)>> on_response,
                          Connection::OnEnd on_end, Authority authority = Authority::Anonymous) {
    return calls_.start(authority == Authority::Operator ? as_operator_ : anonymous_, request,
                        [extract](const Connection::Message& response) {
                          return std::any(extract(static_cast<const Response&>(response)));
                        },
                        {[on_response = std::move(on_response)](std::any& extracted) {
                           on_response(std::any_cast<Extracted&>(extracted));
                         },
                         std::move(on_end)});
  }

  // After an error the response is empty.
  template <typename Response>
  void call(const Connection::Message& request,
            std::function<void(const Response&, const std::optional<Error>&)> done,
            Authority authority = Authority::Anonymous) {
    const auto kept = std::make_shared<Response>();
    stream<Response, Response>(
        request, [](const Response& response) { return response; },
        [kept](Response& response) { *kept = std::move(response); },
        [kept, done = std::move(done)](const auto& error) { done(*kept, error); }, authority);
  }

 private:
  PendingCalls& calls_;
  Connection as_operator_;
  Connection anonymous_;
};

}  // namespace arbiter::gateway
