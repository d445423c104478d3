#include "gateway/caller.hpp"

namespace arbiter::gateway {

Caller::Caller(Loop& loop, const Connection& referee)
    : loop_(loop), as_operator_(referee), as_visitor_(referee.as_visitor()) {}

Caller::~Caller() {
  for (auto& [id, call] : calls_) call.stop.request_stop();
  std::unique_lock lock(mutex_);
  none_running_.wait(lock, [this] { return running_ == 0; });
}

std::stop_source Caller::stream(const Connection::Message& request,
                                Connection::OnMessage on_response, Connection::OnEnd on_end,
                                Authority authority) {
  const std::uint64_t id = next_id_++;
  std::stop_source stop;
  calls_.emplace(id, Call{std::move(on_response), std::move(on_end), stop});
  const auto pass_response = [this, id](const Connection::Message& response) {
    const std::shared_ptr<Connection::Message> copy(response.New());
    copy->CopyFrom(response);
    loop_.post([this, id, copy] { calls_.at(id).on_response(*copy); });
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
