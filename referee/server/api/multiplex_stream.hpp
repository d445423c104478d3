// The referee's end of MultiplexService. Only transport.cpp includes this.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <utility>
#include <vector>

#include <arbiter/v1/multiplex_service.pb.h>

#include "api/grpc_call.hpp"
#include "errors/catch_error.hpp"

namespace arbiter {

// Whatever its calls send while a message is being written goes into the next one. As in GrpcCall,
// no operation is started under the lock.
class MultiplexStream final : public grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>,
                              public std::enable_shared_from_this<MultiplexStream> {
 public:
  class InnerCall;

  // Begins one call, with `add_call`. If it throws, the whole stream ends.
  using Begin = std::function<void(MultiplexStream&, const v1::MultiplexedCall&)>;

  MultiplexStream(grpc::CallbackServerContext& context, Begin begin)
      : context_(context), begin_(std::move(begin)) {}

  // `admit` returns what the stream keeps until it ends, or throws. The stream stays alive until
  // gRPC is done with it.
  void start(const std::function<std::vector<std::shared_ptr<void>>()>& admit) {
    self_ = shared_from_this();
    if (const auto failure = catch_error([&] { shares_ = admit(); })) return end(failure);
    std::unique_lock lock(mutex_);
    may_read_ = true;
    advance(lock);
  }

  std::shared_ptr<TransportCall> add_call(std::int64_t id, const RulesRegistry& registry,
                                          const google::protobuf::MethodDescriptor& method,
                                          Principal principal);

  // Ends the stream, and cancels its calls.
  void end(const std::optional<Error>& failure = {});

  void OnReadDone(bool ok) override {
    if (!ok) return end();
    if (const auto failure = catch_error([&] { handle_message(); })) return end(failure);
    std::unique_lock lock(mutex_);
    may_read_ = true;
    advance(lock);
  }

  void OnWriteDone(bool ok) override {
    if (!ok) end();
    std::unique_lock lock(mutex_);
    writing_ = false;
    advance(lock);
  }

  void OnCancel() override { end(); }

  void OnDone() override {
    shares_.clear();
    std::unique_lock lock(mutex_);
    const auto last_reference = std::move(self_);
    lock.unlock();
  }

 private:
  // A client that does not read its replies is not read from, once this many calls have some.
  static constexpr std::size_t max_unsent_calls = 4096;
  static constexpr std::size_t bytes_per_message = 1 << 20;

  void handle_message();
  void cancel(std::int64_t id);
  void advance(std::unique_lock<std::mutex>& lock);
  v1::MultiplexResponse take_replies(std::vector<std::shared_ptr<InnerCall>>& ended);

  grpc::CallbackServerContext& context_;
  Begin begin_;
  std::vector<std::shared_ptr<void>> shares_;
  std::shared_ptr<MultiplexStream> self_;
  grpc::ByteBuffer received_;
  grpc::ByteBuffer sending_;

  std::mutex mutex_;  // guards what follows, and the replies of every call
  std::unordered_map<std::int64_t, std::shared_ptr<InnerCall>> calls_;
  std::deque<std::shared_ptr<InnerCall>> with_replies_;
  std::optional<grpc::Status> status_;
  bool may_read_ = false;
  bool writing_ = false;
  int starting_ = 0;  // operations that are being started outside the lock
  bool finished_ = false;
};

class MultiplexStream::InnerCall final : public TransportCall,
                                         public std::enable_shared_from_this<InnerCall> {
 public:
  InnerCall(std::shared_ptr<MultiplexStream> stream, std::int64_t id, const RulesRegistry& registry,
            const google::protobuf::MethodDescriptor& method, Principal principal)
      : TransportCall(registry, method, std::move(principal)),
        stream_(std::move(stream)),
        id_(id) {}

 private:
  friend class MultiplexStream;

  // This is a unary call's one response, which waits for its status.
  void write(const std::string& response) override {
    const std::scoped_lock lock(stream_->mutex_);
    if (!status_) unsent_.push(response);
  }

  void write_latest(const std::string& response) override {
    change([&] { unsent_.push_latest(response); });
  }

  void close(const std::optional<Error>& failure) override {
    change([&] { status_ = status_of(failure); });
  }

  void change(const auto& action) {
    std::unique_lock lock(stream_->mutex_);
    if (status_ || stream_->status_) return;
    action();
    if (!std::exchange(is_listed_, true)) stream_->with_replies_.push_back(shared_from_this());
    stream_->advance(lock);
  }

  std::shared_ptr<MultiplexStream> stream_;
  std::int64_t id_;
  Backlog unsent_;
  std::optional<grpc::Status> status_;
  bool is_listed_ = false;
  bool is_cancelled_ = false;
};

inline std::shared_ptr<TransportCall> MultiplexStream::add_call(
    std::int64_t id, const RulesRegistry& registry,
    const google::protobuf::MethodDescriptor& method, Principal principal) {
  auto call =
      std::make_shared<InnerCall>(shared_from_this(), id, registry, method, std::move(principal));
  const std::scoped_lock lock(mutex_);
  if (status_) throw Error(Error::Cancelled, "the stream has ended");
  if (!calls_.emplace(id, call).second) {
    throw Error(Error::Invalid, "call " + std::to_string(id) + " is already under way");
  }
  return call;
}

inline void MultiplexStream::handle_message() {
  constexpr int max_calls_per_message = 4096;
  v1::MultiplexRequest request;
  parse_request(received_, request);
  if (request.calls_size() > max_calls_per_message) {
    throw Error(Error::OverLimit,
                "a message may begin " + std::to_string(max_calls_per_message) + " calls at most");
  }
  for (const v1::MultiplexedCall& call : request.calls()) begin_(*this, call);
  for (const std::int64_t id : request.cancelled()) cancel(id);
}

inline void MultiplexStream::cancel(std::int64_t id) {
  std::unique_lock lock(mutex_);
  const auto found = calls_.extract(id);
  if (!found) return;
  found.mapped()->status_ = grpc::Status::CANCELLED;
  found.mapped()->is_cancelled_ = true;
  lock.unlock();
  found.mapped()->stop();
}

inline void MultiplexStream::end(const std::optional<Error>& failure) {
  std::unique_lock lock(mutex_);
  if (status_) return;
  status_ = status_of(failure);
  const auto calls = std::exchange(calls_, {});
  const auto listed = std::exchange(with_replies_, {});
  advance(lock);
  for (const auto& [id, call] : calls) call->stop();
}

// `ended` keeps the calls that are over, so that none is destroyed under the lock.
inline v1::MultiplexResponse MultiplexStream::take_replies(
    std::vector<std::shared_ptr<InnerCall>>& ended) {
  v1::MultiplexResponse response;
  for (std::size_t bytes = 0; bytes < bytes_per_message && !with_replies_.empty();) {
    InnerCall& call = *with_replies_.front();
    if (call.status_) ended.push_back(with_replies_.front());
    with_replies_.pop_front();
    call.is_listed_ = false;
    if (call.is_cancelled_) continue;
    v1::MultiplexedReply& reply = *response.add_replies();
    reply.set_id(call.id_);
    while (!call.unsent_.empty()) reply.add_responses(call.unsent_.pop());
    if (call.status_) {
      reply.set_status(call.status_->error_code());
      reply.set_error(printable(call.status_->error_message(), "\n"));
      calls_.erase(call.id_);
    }
    bytes += reply.ByteSizeLong();
  }
  return response;
}

// Starts whatever can be started, and releases the lock.
inline void MultiplexStream::advance(std::unique_lock<std::mutex>& lock) {
  if (status_) {
    const bool finishes = !writing_ && starting_ == 0 && !std::exchange(finished_, true);
    lock.unlock();
    if (finishes) finish_call(*this, context_, *status_);
    return;
  }
  const bool writes = !writing_ && !with_replies_.empty();
  std::vector<std::shared_ptr<InnerCall>> ended;
  const v1::MultiplexResponse replies = writes ? take_replies(ended) : v1::MultiplexResponse();
  const bool reads = with_replies_.size() < max_unsent_calls && std::exchange(may_read_, false);
  if (!writes && !reads) return lock.unlock();
  writing_ |= writes;
  ++starting_;
  const auto alive = shared_from_this();
  lock.unlock();
  if (writes) {
    sending_ = buffer_of(replies.SerializeAsString());
    StartWrite(&sending_);
  }
  if (reads) StartRead(&received_);
  for (const auto& call : std::exchange(ended, {})) call->stop();
  lock.lock();
  --starting_;
  status_ ? advance(lock) : lock.unlock();
}

}  // namespace arbiter
