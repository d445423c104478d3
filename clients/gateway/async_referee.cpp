#include "gateway/async_referee.hpp"

namespace arbiter::gateway {

AsyncReferee::AsyncReferee(EventLoop& loop, const Connection& referee)
    : loop_(loop), as_operator_(referee), anonymous_(referee.as_visitor()) {}

AsyncReferee::~AsyncReferee() {
  for (auto& [id, call] : calls_) call.stop.request_stop();
  std::unique_lock lock(mutex_);
  none_running_.wait(lock, [this] { return running_ == 0; });
}

std::stop_source AsyncReferee::start(const Connection::Message& request, Authority authority,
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
  const Connection& connection = authority == Authority::Operator ? as_operator_ : anonymous_;
  connection.start_any(request, pass_response, pass_end, stop.get_token());
  return stop;
}

}  // namespace arbiter::gateway
