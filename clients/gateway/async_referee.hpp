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

// Whether a call carries the operator's token. A call that holds a client's text never does.
enum class Authority : std::uint8_t { Anonymous, Operator };

// Calls the referee from the loop's thread, and has the answers handled there.
class AsyncReferee {
 public:
  AsyncReferee(EventLoop& loop, const Connection& referee);
  AsyncReferee(const AsyncReferee&) = delete;
  AsyncReferee& operator=(const AsyncReferee&) = delete;
  // Cancels what is under way, without running its handlers.
  ~AsyncReferee();

  // `extract` runs on one of gRPC's threads and takes what is wanted of each response, which is far
  // cheaper than copying it whole. The source cancels the stream.
  template <typename Response, typename Extracted>
  std::stop_source stream(const Connection::Message& request, Extracted (*extract)(const Response&),
                          std::type_identity_t<std::function<void(Extracted&)>> on_response,
                          Connection::OnEnd on_end, Authority authority = Authority::Anonymous) {
    return start(request, authority,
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

  [[nodiscard]] bool is_idle() const { return calls_.empty(); }

 private:
  struct Call {
    std::function<void(std::any&)> on_response;
    Connection::OnEnd on_end;
    std::stop_source stop{};
  };

  std::stop_source start(const Connection::Message& request, Authority authority,
                         std::function<std::any(const Connection::Message&)> extract, Call call);

  EventLoop& loop_;
  Connection as_operator_;
  Connection anonymous_;
  // The handlers stay here, so that what they own is never destroyed on one of gRPC's threads.
  std::map<std::uint64_t, Call> calls_;
  std::uint64_t next_id_ = 0;

  std::mutex mutex_;
  std::condition_variable none_running_;
  int running_ = 0;
};

}  // namespace arbiter::gateway
