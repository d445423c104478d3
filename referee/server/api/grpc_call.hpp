// Only transport.cpp includes this, which keeps gRPC's headers in one file.
#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include <grpcpp/server_context.h>
#include <grpcpp/support/byte_buffer.h>
#include <grpcpp/support/server_callback.h>

#include "api/router.hpp"
#include "messages/methods.hpp"

namespace arbiter {

// On the wire a unary call is a stream of one response, so this serves both. gRPC allows one
// operation at a time, and may call back from within it: none is started under the lock.
class GrpcCall final : public Call, public grpc::ServerWriteReactor<grpc::ByteBuffer> {
 public:
  using Call::Call;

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

  [[nodiscard]] std::stop_token stop_token() const override { return stop_.get_token(); }

  // Keeps `share` for as long as the call lives, since a cancelled one may still wait in a queue.
  void keep(std::shared_ptr<void> share) {
    const std::scoped_lock lock(mutex_);
    shares_.push_back(std::move(share));
  }

  void cut_off(const Error& reason) override {
    finish(reason);
    stop_.request_stop();
  }

  void OnWriteDone(bool ok) override {
    std::unique_lock lock(mutex_);
    busy_ = false;
    if (!ok) abandon();
    advance(lock);
  }

  void OnCancel() override {
    stop_.request_stop();
    std::unique_lock lock(mutex_);
    abandon();
    advance(lock);
  }

  void OnDone() override {
    stop_.request_stop();
    // gRPC already puts the other callbacks first. The lock lets ThreadSanitizer see that.
    std::unique_lock lock(mutex_);
    const auto last_reference = std::move(self_);
    lock.unlock();
  }

 private:
  static constexpr std::size_t backlog = 64;
  static constexpr std::size_t backlog_bytes = 256 << 10;

  void write(const std::string& response) override {
    grpc::ByteBuffer bytes = buffer_of(response);
    std::unique_lock lock(mutex_);
    drained_.wait(lock, [&] { return unsent_.size() < backlog || status_; });
    enqueue(bytes, lock);
  }

  void write_latest(const std::string& response) override {
    grpc::ByteBuffer bytes = buffer_of(response);
    std::unique_lock lock(mutex_);
    while (!status_ && !unsent_.empty() &&
           (unsent_.size() >= backlog || unsent_bytes_ > backlog_bytes)) {
      dequeue();
    }
    enqueue(bytes, lock);
  }

  void close(const std::optional<Error>& failure) override {
    std::unique_lock lock(mutex_);
    if (status_) return;
    status_ = failure ? status_of(*failure) : grpc::Status::OK;
    drained_.notify_all();
    advance(lock);
  }

  static grpc::ByteBuffer buffer_of(const std::string& bytes) {
    const grpc::Slice copy(bytes);
    return {&copy, 1};
  }

  // The message travels escaped in a header, of which clients accept 8 KB.
  static grpc::Status status_of(const Error& error) {
    return {static_cast<grpc::StatusCode>(status_code(error.kind())),
            std::string(error.what()).substr(0, 2500)};
  }

  void enqueue(grpc::ByteBuffer& bytes, std::unique_lock<std::mutex>& lock) {
    if (status_) return;
    unsent_bytes_ += bytes.Length();
    unsent_.emplace_back().Swap(&bytes);
    // A unary response waits for its status, so that both go in one packet.
    if (streaming_) advance(lock);
  }

  void dequeue(grpc::ByteBuffer* taker = nullptr) {
    unsent_bytes_ -= unsent_.front().Length();
    if (taker != nullptr) taker->Swap(&unsent_.front());
    unsent_.pop_front();
    drained_.notify_all();
  }

  void abandon() {
    while (!unsent_.empty()) dequeue();
    if (!status_) status_ = grpc::Status::CANCELLED;
    drained_.notify_all();
  }

  // Starts the next operation, if there is one and none is under way.
  void advance(std::unique_lock<std::mutex>& lock) {
    if (busy_ || finished_ || (unsent_.empty() && !status_)) return;
    const bool writes = !unsent_.empty();
    if (writes) dequeue(&sending_);
    // The in-process transport drops a message that comes with the status while no read is waiting,
    // which only a stream's reader can let happen.
    const bool finishes = unsent_.empty() && status_ && (!writes || (status_->ok() && !streaming_));
    busy_ = true;
    finished_ = finishes;
    lock.unlock();
    if (!finishes) return StartWrite(&sending_);
    if (writes) return StartWriteAndFinish(&sending_, {}, *status_);
    if (!status_->ok()) context_->AddTrailingMetadata("arbiter-error", "1");
    Finish(*status_);
  }

  grpc::CallbackServerContext* context_ = nullptr;
  bool streaming_ = false;
  std::vector<std::shared_ptr<void>> shares_;
  std::shared_ptr<GrpcCall> self_;
  std::stop_source stop_;

  std::mutex mutex_;
  std::condition_variable drained_;
  std::deque<grpc::ByteBuffer> unsent_;
  std::size_t unsent_bytes_ = 0;
  grpc::ByteBuffer sending_;
  std::optional<grpc::Status> status_;
  bool busy_ = false;
  bool finished_ = false;
};

}  // namespace arbiter
