// The client's end of MultiplexService. Only connection.cpp includes this.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <stop_token>
#include <unordered_map>
#include <utility>

#include <grpcpp/alarm.h>
#include <grpcpp/support/client_callback.h>

#include <arbiter/v1/multiplex_service.pb.h>

#include "api/invocation.hpp"

namespace arbiter {

// One call inside a stream. Its handlers run one at a time, and none runs after `on_end`.
class InnerCall {
 public:
  InnerCall(const google::protobuf::MethodDescriptor& method, Connection::OnMessage on_response,
            Connection::OnEnd on_end)
      : method_(method), on_response_(std::move(on_response)), on_end_(std::move(on_end)) {}

  void pass_response(const std::string& bytes) {
    google::protobuf::Arena arena;
    Connection::Message& response = *response_type(method_).New(&arena);
    const std::scoped_lock lock(mutex_);
    if (!response.ParseFromString(bytes)) damaged_ = true;
    if (on_response_ && !damaged_) on_response_(response);
  }

  void end(std::optional<Error> failure) {
    std::unique_lock lock(mutex_);
    on_response_ = nullptr;
    if (damaged_) failure.emplace(Error::BadData, "the referee sent a damaged response");
    lock.unlock();
    std::exchange(on_end_, nullptr)(failure);
  }

  void on_stop(std::stop_token stop, std::function<void()> action) {
    on_stop_.emplace(std::move(stop), std::move(action));
  }

 private:
  const google::protobuf::MethodDescriptor& method_;
  std::mutex mutex_;
  Connection::OnMessage on_response_;
  Connection::OnEnd on_end_;
  bool damaged_ = false;
  std::optional<std::stop_callback<std::function<void()>>> on_stop_;
};

// It lasts only while it has calls. The last of them ends when gRPC is done with the stream, so
// whoever has seen all their calls end may shut gRPC down.
class MultiplexClient final
    : public grpc::ClientBidiReactor<v1::MultiplexRequest, v1::MultiplexResponse>,
      public std::enable_shared_from_this<MultiplexClient> {
 public:
  MultiplexClient(const std::string& address, const Metadata& metadata)
      : invocation_(v1::MultiplexRequest::default_instance(), address, metadata) {}

  // Returns the call's id, or 0 if the stream is closing. Nothing is sent before `flush`.
  std::int64_t add(v1::MultiplexedCall& frame, const std::shared_ptr<InnerCall>& call) {
    const std::scoped_lock lock(mutex_);
    if (closing_) return 0;
    calls_.emplace(++last_id_, call);
    frame.set_id(last_id_);
    const std::size_t size = frame.ByteSizeLong();
    *next_message(size).add_calls() = std::move(frame);
    return last_id_;
  }

  // After the first `add`.
  void start(grpc::Channel& channel) {
    self_ = shared_from_this();
    grpc::internal::ClientCallbackReaderWriterFactory<
        v1::MultiplexRequest, v1::MultiplexResponse>::Create(&channel, invocation_.method(),
                                                             &invocation_.context, this);
    AddHold();  // other threads may start writes until `flush` gives it up
    StartRead(&received_);
    StartCall();
  }

  // Writes what has been added, unless a write is under way, after which it will be called again.
  void flush() {
    std::unique_lock lock(mutex_);
    if (writing_ || (unsent_.empty() && !read_failed_)) return;
    writing_ = true;
    const bool is_over = read_failed_;
    if (!is_over) {
      sending_ = std::move(unsent_.front());
      unsent_.pop_front();
    }
    lock.unlock();
    is_over ? RemoveHold() : StartWrite(&sending_);
  }

  void cancel(std::int64_t id) {
    const Error cancelled(Error::Cancelled, "the call was cancelled");
    const auto call = remove(id, cancelled, true);
    if (!call) return;
    flush();
    // Handlers run on gRPC's threads, and never inside the request to stop.
    auto* alarm = new grpc::Alarm;
    alarm->Set(std::chrono::system_clock::time_point(), [alarm, call, cancelled](bool /*fired*/) {
      delete alarm;  // gRPC keeps this function until it returns
      call->end(cancelled);
    });
  }

  void OnWriteDone(bool ok) override {
    std::unique_lock lock(mutex_);
    writing_ = false;
    if (!ok) close();
    lock.unlock();
    flush();
  }

  void OnReadDone(bool ok) override {
    if (!ok) {
      std::unique_lock lock(mutex_);
      read_failed_ = true;
      close();
      lock.unlock();
      return flush();
    }
    for (const v1::MultiplexedReply& reply : received_.replies()) pass_on(reply);
    StartRead(&received_);
  }

  void OnDone(const grpc::Status& status) override {
    std::unique_lock lock(mutex_);
    const auto calls = std::exchange(calls_, {});
    const auto failure = last_outcome_.value_or(
        invocation_.failure(status).value_or(Error(Error::Unavailable, "the stream has ended")));
    auto last_reference = std::move(self_);
    lock.unlock();
    last_reference = nullptr;
    for (const auto& [id, call] : calls) call->end(failure);
  }

 private:
  // Far below what the referee accepts in one message.
  static constexpr std::size_t bytes_per_message = 64 << 10;

  v1::MultiplexRequest& next_message(std::size_t bytes) {
    if (unsent_.empty() || last_message_bytes_ > bytes_per_message) {
      unsent_.emplace_back();
      last_message_bytes_ = 0;
    }
    last_message_bytes_ += bytes + 16;
    return unsent_.back();
  }

  void close() {
    closing_ = true;
    unsent_.clear();
  }

  void pass_on(const v1::MultiplexedReply& reply) {
    std::unique_lock lock(mutex_);
    const auto found = calls_.find(reply.id());
    if (found == calls_.end() || last_outcome_) return;
    const std::shared_ptr<InnerCall> call = found->second;
    lock.unlock();
    for (const std::string& response : reply.responses()) call->pass_response(response);
    if (!reply.has_status()) return;
    std::optional<Error> failure;
    if (reply.status() != 0) failure = error_of(reply.status(), reply.error());
    if (remove(reply.id(), failure, false)) call->end(failure);
  }

  // Returns the call, for the caller to end, unless it has gone or is the last.
  std::shared_ptr<InnerCall> remove(std::int64_t id, const std::optional<Error>& outcome,
                                    bool tell_referee) {
    std::unique_lock lock(mutex_);
    if (!calls_.contains(id) || last_outcome_) return nullptr;
    if (calls_.size() > 1) {
      if (tell_referee && !closing_) next_message(0).add_cancelled(id);
      return std::move(calls_.extract(id).mapped());
    }
    last_outcome_.emplace(outcome);
    close();
    lock.unlock();
    invocation_.context.TryCancel();
    return nullptr;
  }

  Invocation invocation_;
  std::shared_ptr<MultiplexClient> self_;
  v1::MultiplexResponse received_;
  v1::MultiplexRequest sending_;

  std::mutex mutex_;
  std::unordered_map<std::int64_t, std::shared_ptr<InnerCall>> calls_;
  std::int64_t last_id_ = 0;
  std::deque<v1::MultiplexRequest> unsent_;
  std::size_t last_message_bytes_ = 0;
  std::optional<std::optional<Error>> last_outcome_;  // set once the last call has ended
  bool writing_ = false;
  bool closing_ = false;
  bool read_failed_ = false;
};

// Sends calls through one stream, and opens another when that has closed.
class Multiplexer {
 public:
  // `metadata` is the stream's own.
  Multiplexer(std::shared_ptr<grpc::Channel> channel, std::string address, Metadata metadata)
      : channel_(std::move(channel)),
        address_(std::move(address)),
        metadata_(std::move(metadata)) {}

  void start(v1::MultiplexedCall frame, const std::shared_ptr<InnerCall>& call,
             std::stop_token stop) {
    std::unique_lock lock(mutex_);
    std::shared_ptr<MultiplexClient> stream = stream_.lock();
    std::int64_t id = stream ? stream->add(frame, call) : 0;
    if (id == 0) {
      stream_ = stream = std::make_shared<MultiplexClient>(address_, metadata_);
      id = stream->add(frame, call);
      stream->start(*channel_);
    }
    lock.unlock();
    call->on_stop(std::move(stop), [weak = std::weak_ptr(stream), id] {
      if (const auto alive = weak.lock()) alive->cancel(id);
    });
    stream->flush();
  }

 private:
  std::shared_ptr<grpc::Channel> channel_;
  std::string address_;
  Metadata metadata_;
  std::recursive_mutex mutex_;  // a stream that fails at once may end a call that starts another
  std::weak_ptr<MultiplexClient> stream_;
};

}  // namespace arbiter
