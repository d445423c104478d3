// What every kind of call needs beside its messages. Only connection.cpp includes this, which keeps
// gRPC's headers in one file.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <grpcpp/channel.h>
#include <grpcpp/client_context.h>
#include <grpcpp/impl/codegen/proto_utils.h>

#include <arbiter/text.hpp>

#include "api/connection.hpp"
#include "messages/methods.hpp"

namespace arbiter {

using Metadata = std::vector<std::pair<std::string, std::string>>;

inline Error error_of(int status_code, const std::string& message) {
  return {error_kind(status_code), printable(message, "\n")};
}

inline const Connection::Message& response_type(const google::protobuf::MethodDescriptor& method) {
  return *google::protobuf::MessageFactory::generated_factory()->GetPrototype(method.output_type());
}

struct Invocation {
  using RpcMethod = grpc::internal::RpcMethod;

  Invocation(const Connection::Message& request, std::string referee, const Metadata& metadata)
      : descriptor(method_of(*request.GetDescriptor())),
        path(path_of(descriptor)),
        address(std::move(referee)) {
    for (const auto& [key, value] : metadata) context.AddMetadata(key, value);
  }

  [[nodiscard]] RpcMethod method() const {
    if (descriptor.client_streaming()) return {path.c_str(), RpcMethod::BIDI_STREAMING};
    return {path.c_str(),
            descriptor.server_streaming() ? RpcMethod::SERVER_STREAMING : RpcMethod::NORMAL_RPC};
  }

  [[nodiscard]] std::optional<Error> failure(const grpc::Status& status) const {
    if (status.ok()) return std::nullopt;
    Error error = error_of(status.error_code(), status.error_message());
    if (error.kind() != Error::Unavailable || address.empty()) return error;
    // Our own referee says what is unavailable; the rest comes from gRPC's transport.
    if (context.GetServerTrailingMetadata().contains("arbiter-error")) return error;
    return error.at("cannot reach the referee at " + address);
  }

  const google::protobuf::MethodDescriptor& descriptor;
  std::string path;
  std::string address;
  grpc::ClientContext context;
};

}  // namespace arbiter
