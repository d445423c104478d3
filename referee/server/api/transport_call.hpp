// What a call of its own and a call inside a multiplexed stream have in common. Only transport.cpp
// includes this.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include <grpcpp/server_context.h>
#include <grpcpp/support/byte_buffer.h>

#include "api/field_count.hpp"
#include "api/router.hpp"
#include "messages/methods.hpp"

namespace arbiter {

class TransportCall : public Call {
 public:
  using Call::Call;

  [[nodiscard]] std::stop_token stop_token() const final { return stop_.get_token(); }
  void stop() { stop_.request_stop(); }

  void cut_off(const Error& reason) final {
    finish(reason);
    stop();
  }

  // Keeps `share` for as long as the call lives, since a cancelled one may still wait in a queue.
  void keep(std::shared_ptr<void> share) {
    const std::scoped_lock lock(shares_mutex_);
    if (share) shares_.push_back(std::move(share));
  }

 private:
  std::stop_source stop_;
  std::mutex shares_mutex_;
  std::vector<std::shared_ptr<void>> shares_;
};

inline grpc::ByteBuffer buffer_of(const std::string& bytes) {
  const grpc::Slice copy(bytes);
  return {&copy, 1};
}

inline void parse_request(std::string_view bytes, google::protobuf::Message& request) {
  require_few_fields(*request.GetDescriptor(),
                     {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
  if (request.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) return;
  throw Error(Error::Invalid, "the request is not a valid " + std::string(request.GetTypeName()) +
                                  "; all text must be UTF-8");
}

inline void parse_request(const grpc::ByteBuffer& buffer, google::protobuf::Message& request) {
  grpc::Slice bytes;
  if (!buffer.DumpToSingleSlice(&bytes).ok()) throw Error(Error::Invalid, "the request is missing");
  parse_request({reinterpret_cast<const char*>(bytes.begin()), bytes.size()}, request);
}

// The message travels escaped in a header, of which clients accept 8 KB.
inline grpc::Status status_of(const std::optional<Error>& failure) {
  if (!failure) return grpc::Status::OK;
  return {static_cast<grpc::StatusCode>(status_code(failure->kind())),
          std::string(failure->what()).substr(0, 2500)};
}

// The trailer tells our clients that an error is the referee's, and not gRPC's.
void finish_call(auto& reactor, grpc::CallbackServerContext& context, const grpc::Status& status) {
  if (!status.ok()) context.AddTrailingMetadata("arbiter-error", "1");
  reactor.Finish(status);
}

}  // namespace arbiter
