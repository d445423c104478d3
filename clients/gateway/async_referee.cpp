#include "gateway/async_referee.hpp"

namespace arbiter::gateway {

PendingCalls::~PendingCalls() {
  for (auto& [id, call] : calls_) call.stop.request_stop();
  std::unique_lock lock(mutex_);
  none_running_.wait(lock, [this] { return running_ == 0; });
}

std::stop_source PendingCalls::start(const Connection& connection,
                                     const Connection::Message& request,
                                     std::function<std::any(const Connection::Message&)> extract,
                                     Call call) {
  const std::uint64_t id = next_id_++;
  std::stop_source stop = call.stop;
  calls_.emplace(id, std::move(call));
  const auto pass_response = [this, id, extract = std::move(extract)](const auto& response) {
    loop_.post([this, id, extracted = extract(response)]() mutable {
      calls_.at(id).on_response(extracted);
    });
  };
  const auto pass_end = [this, id](const std::optional<Error>& error) {
    loop_.post([this, id, error] { calls_.extract(id).mapped().on_end(error); });
    const std::scoped_lock lock(mutex_);
    if (--running_ == 0) none_running_.notify_all();
  };
  {
    const std::scoped_lock lock(mutex_);
    ++running_;
  }
  connection.start_any(request, pass_response, pass_end, stop.get_token());
  return stop;
}

}  // namespace arbiter::gateway
