// Only transport.cpp includes this, which keeps gRPC's headers in one file.
#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>

#include <grpcpp/support/server_callback.h>

#include "api/backlog.hpp"
#include "api/transport_call.hpp"

namespace arbiter {

// On the wire a unary call is a stream of one response, so this serves both. gRPC allows one
// operation at a time, and may call back from within it: none is started under the lock.
class GrpcCall final : public TransportCall, public grpc::ServerWriteReactor<grpc::ByteBuffer> {
 public:
  using TransportCall::TransportCall;

  // The call stays alive until gRPC is done with it.
  static std::shared_ptr<GrpcCall> open(const RulesRegistry& registry,
                                        grpc::CallbackServerContext& context,
                                        const google::protobuf::MethodDescriptor& method,
                                        Principal principal) {
    auto call = std::make_shared<GrpcCall>(registry, method, std::move(principal));
    call->context_ = &context;
    call->streaming_ = method.server_streaming();
    call->self_ = call;
    return call;
  }

  void OnWriteDone(bool ok) override {
    std::unique_lock lock(mutex_);
    busy_ = false;
    if (!ok) abandon();
    advance(lock);
  }

  void OnCancel() override {
    stop();
    std::unique_lock lock(mutex_);
    abandon();
    advance(lock);
  }

  void OnDone() override {
    stop();
    // gRPC already puts the other callbacks first. The lock lets ThreadSanitizer see that.
    std::unique_lock lock(mutex_);
    const auto last_reference = std::move(self_);
    lock.unlock();
  }

 private:
  void write(const std::string& response) override {
    std::unique_lock lock(mutex_);
    drained_.wait(lock, [&] { return !unsent_.is_full() || status_; });
    if (status_) return;
    unsent_.push(response);
    // A unary response waits for its status, so that both go in one packet.
    if (streaming_) advance(lock);
  }

  void write_latest(const std::string& response) override {
    std::unique_lock lock(mutex_);
    if (status_) return;
    unsent_.push_latest(response);
    advance(lock);
  }

  void close(const std::optional<Error>& failure) override {
    std::unique_lock lock(mutex_);
    if (status_) return;
    status_ = status_of(failure);
    drained_.notify_all();
    advance(lock);
  }

  void abandon() {
    unsent_ = {};
    if (!status_) status_ = grpc::Status::CANCELLED;
    drained_.notify_all();
  }

  // Starts the next operation, if there is one and none is under way.
  void advance(std::unique_lock<std::mutex>& lock) {
    if (busy_ || finished_ || (unsent_.empty() && !status_)) return;
    const bool writes = !unsent_.empty();
    if (writes) sending_ = buffer_of(unsent_.pop());
    drained_.notify_all();
    // The in-process transport drops a message that comes with the status while no read is waiting,
    // which only a stream's reader can let happen.
    const bool finishes = unsent_.empty() && status_ && (!writes || (status_->ok() && !streaming_));
    busy_ = true;
    finished_ = finishes;
    lock.unlock();
    if (!finishes) return StartWrite(&sending_);
    if (writes) return StartWriteAndFinish(&sending_, {}, *status_);
    finish_call(*this, *context_, *status_);
  }

  grpc::CallbackServerContext* context_ = nullptr;
  bool streaming_ = false;
  std::shared_ptr<GrpcCall> self_;

  std::mutex mutex_;
  std::condition_variable drained_;
  Backlog unsent_;
  grpc::ByteBuffer sending_;
  std::optional<grpc::Status> status_;
  bool busy_ = false;
  bool finished_ = false;
};

}  // namespace arbiter
