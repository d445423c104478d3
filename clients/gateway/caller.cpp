#include "gateway/caller.hpp"

namespace arbiter::gateway {

Caller::Caller(Loop& loop, const Connection& referee)
    : loop_(loop), as_operator_(referee), as_visitor_(referee.as_visitor()) {}

Caller::~Caller() {
  for (auto& [id, call] : calls_) call.stop.request_stop();
  std::unique_lock lock(mutex_);
  none_running_.wait(lock, [this] { return running_ == 0; });
}

std::stop_source Caller::start(const Connection::Message& request, Authority authority,
                               std::function<std::any(const Connection::Message&)> digest,
                               Call call) {
  const std::uint64_t id = next_id_++;
  std::stop_source stop = call.stop;
  calls_.emplace(id, std::move(call));
  const auto pass_response = [this, id, digest = std::move(digest)](const auto& response) {
    loop_.post(
        [this, id, digested = digest(response)]() mutable { calls_.at(id).on_response(digested); });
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
  const Connection& connection = authority == Authority::Operator ? as_operator_ : as_visitor_;
  connection.start_any(request, pass_response, pass_end, stop.get_token());
  return stop;
}

}  // namespace arbiter::gateway
