#include "api/transport.hpp"

#include <cstdlib>
#include <list>
#include <map>

#include <absl/synchronization/mutex.h>
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#include <fmt/core.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/impl/codegen/server_callback_handlers.h>
#include <grpcpp/impl/service_type.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>

#include "api/field_count.hpp"
#include "api/grpc_call.hpp"
#include "errors/catch_error.hpp"
#include "threads/thread_group.hpp"

namespace arbiter {
namespace {

constexpr int pool_threads = 16;
constexpr int max_own_threads = 256;

// Registers methods as generated code does, but by name and with the messages left as bytes.
// The public CallbackGenericService would hide the methods from reflection, and read each request
// in a step of its own.
class RawService final : public grpc::Service {
 public:
  using Bytes = grpc::ByteBuffer;
  using Handler =
      std::function<grpc::ServerWriteReactor<Bytes>*(grpc::CallbackServerContext*, const Bytes*)>;

  void add(std::string path, Handler handler) {
    const int index = static_cast<int>(paths_.size());
    paths_.push_back(std::move(path));
    AddMethod(new grpc::internal::RpcServiceMethod(
        paths_.back().c_str(), grpc::internal::RpcMethod::SERVER_STREAMING, nullptr));
    MarkMethodRawCallback(index, new grpc::internal::CallbackServerStreamingHandler<Bytes, Bytes>(
                                     std::move(handler)));
  }

 private:
  std::list<std::string> paths_;  // gRPC borrows them
};

std::shared_ptr<grpc::ServerCredentials> credentials(const TransportSettings& settings) {
  if (settings.tls_certificate.empty()) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options;
  options.pem_key_cert_pairs.push_back({settings.tls_key, settings.tls_certificate});
  return grpc::SslServerCredentials(options);
}

std::optional<std::string> shown_token(const grpc::CallbackServerContext& context) {
  constexpr std::string_view scheme = "Bearer ";
  const auto found = context.client_metadata().find("authorization");
  if (found == context.client_metadata().end()) return std::nullopt;
  const std::string value(found->second.begin(), found->second.end());
  return value.starts_with(scheme) ? value.substr(scheme.size()) : "";
}

std::shared_ptr<google::protobuf::Message> parse(const Router::Route& route,
                                                 const grpc::ByteBuffer& buffer) {
  std::shared_ptr<google::protobuf::Message> request(route.request->New());
  grpc::Slice bytes;
  const bool whole = buffer.DumpToSingleSlice(&bytes).ok();
  require_few_fields(*request->GetDescriptor(), {bytes.begin(), bytes.size()});
  if (!whole || !request->ParseFromArray(bytes.begin(), static_cast<int>(bytes.size()))) {
    throw Error(Error::Invalid, "the request is not a valid " + request->GetTypeName() +
                                    "; all text must be UTF-8");
  }
  return request;
}

}  // namespace

class Transport::Running {
 public:
  Running(const Router& router, TransportSettings settings)
      : registry_(router.registry()), settings_(std::move(settings)) {
    // Debian's Abseil would keep a graph of the order in which gRPC takes its locks, at every lock.
    absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
    // We report what goes wrong ourselves, in one message.
    if (std::getenv("GRPC_VERBOSITY") == nullptr) gpr_set_log_function([](gpr_log_func_args*) {});
    grpc::EnableDefaultHealthCheckService(true);
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();

    for (const Router::Route& route : router.routes()) add(route);
    grpc::ServerBuilder builder;
    for (auto& [name, service] : services_) builder.RegisterService(&service);
    builder.SetMaxReceiveMessageSize(largest_message);
    builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
    // Keepalive also makes gRPC give up a write that is stuck, which Shutdown would wait for.
    builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 30'000);
    builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 10'000);
    builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
    if (!settings_.address.empty()) {
      builder.AddListeningPort(settings_.address, credentials(settings_), &port_);
    }
    server_ = builder.BuildAndStart();
    if (server_) return;
    throw Error(Error::Failed, fmt::format("cannot listen for gRPC on {}: the port is in use, or "
                                           "the address is not this machine's{}",
                                           settings_.address,
                                           settings_.tls_certificate.empty()
                                               ? ""
                                               : ", or the TLS certificate and key do not load"));
  }

  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;

  // At its deadline Shutdown only cancels the calls. It returns once each has been finished, which
  // a GrpcCall does by itself when cancelled, whatever its handler is doing.
  ~Running() {
    server_->Shutdown(std::chrono::system_clock::now() + std::chrono::milliseconds(200));
    pool_.join();
    threads_.wait();
  }

  [[nodiscard]] int port() const { return port_; }

  [[nodiscard]] std::shared_ptr<grpc::Channel> channel() const {
    grpc::ChannelArguments arguments;
    arguments.SetMaxReceiveMessageSize(-1);
    return server_->InProcessChannel(arguments);
  }

 private:
  void add(const Router::Route& route) {
    const auto& method = method_of(*route.request->GetDescriptor());
    const bool streaming = method.server_streaming();
    services_[method.service()->full_name()].add(
        path_of(method),
        [this, route, &method, streaming](auto* context, const grpc::ByteBuffer* bytes) {
          const auto token = shown_token(*context);
          const bool is_operator = token && tokens_match(*token, settings_.operator_token);
          const auto call = GrpcCall::open(
              registry_, *context, method,
              is_operator ? Principal::the_operator() : Principal::anonymous(), open_calls_);
          const auto failure = catch_error([&] {
            if (token && !is_operator) {
              throw Error(Error::Denied, "that is not this referee's operator token");
            }
            // Open streams must not lock out the moves of the games that they follow.
            if (open_calls_ > (streaming ? 1 : 2) * settings_.open_calls) {
              throw too_many(settings_.open_calls, "open streams (--max-streams)");
            }
            dispatch(route, parse(route, *bytes), call);
          });
          if (failure) call->finish(failure);
          return call.get();
        });
  }

  void dispatch(const Router::Route& route,
                const std::shared_ptr<google::protobuf::Message>& request, const CallHandle& call) {
    auto task = [&route, request, call] {
      if (call->stop_token().stop_requested()) return;  // cancelled while it waited for a thread
      if (const auto failure = catch_error([&] { route.handle(*request, call); })) {
        call->finish(failure);
      }
    };
    switch (route.thread) {
      case Router::Thread::Network:
        return task();
      case Router::Thread::Pool:
        return boost::asio::post(pool_, std::move(task));
      case Router::Thread::Own:
        if (threads_.size() >= max_own_threads) {
          throw too_many(max_own_threads, "matches, tournaments, hints and reviews");
        }
        return threads_.run(std::move(task));
    }
  }

  static Error too_many(int limit, std::string_view what) {
    return {Error::OverLimit, fmt::format("the referee is at its limit of {} {}", limit, what)};
  }

  const RulesRegistry& registry_;
  TransportSettings settings_;
  std::atomic<int> open_calls_ = 0;
  std::map<std::string, RawService> services_;
  int port_ = 0;
  std::unique_ptr<grpc::Server> server_;
  boost::asio::thread_pool pool_{pool_threads};
  ThreadGroup threads_;
};

Transport::Transport(const Router& router, const TransportSettings& settings)
    : running_(std::make_unique<Running>(router, settings)) {}

Transport::~Transport() = default;

std::uint16_t Transport::port() const { return static_cast<std::uint16_t>(running_->port()); }

std::shared_ptr<grpc::Channel> Transport::channel() const { return running_->channel(); }

}  // namespace arbiter
