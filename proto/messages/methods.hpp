// How requests and errors map to gRPC.
#pragma once

#include <string>

#include <google/protobuf/descriptor.h>

#include <arbiter/error.hpp>

namespace arbiter {

inline constexpr int largest_message = 16 << 20;

// The metadata by which a front end names the client that it calls for, and shows that it may.
inline constexpr const char* proxy_client_key = "arbiter-client";
inline constexpr const char* proxy_token_key = "arbiter-proxy-token";
// The roster's id of the person whom a trusted proxy has signed in. It counts only with the above.
inline constexpr const char* proxy_user_key = "arbiter-user-bin";

// The one method that takes this request.
const google::protobuf::MethodDescriptor& method_of(const google::protobuf::Descriptor& request);

// Whether its calls may go through MultiplexService.
bool is_multiplexed(const google::protobuf::MethodDescriptor& method);

// "/arbiter.v1.GameService/MakeMove"
std::string path_of(const google::protobuf::MethodDescriptor& method);

int status_code(Error::Kind kind);
Error::Kind error_kind(int code);

}  // namespace arbiter
