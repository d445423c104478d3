#include "api/transport.hpp"

#include <algorithm>
#include <list>
#include <map>

#include <absl/synchronization/mutex.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/impl/codegen/server_callback_handlers.h>
#include <grpcpp/impl/service_type.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>
#include <prometheus/counter.h>

#include "api/grpc_call.hpp"
#include "api/grpc_listener.hpp"
#include "api/multiplex_stream.hpp"
#include "api/tls_check.hpp"
#include "auth/authenticator.hpp"
#include "errors/catch_error.hpp"
#include "log/metrics.hpp"
#include "quota/fair_pool.hpp"
#include "threads/thread_group.hpp"

namespace arbiter {
namespace {

constexpr int pool_threads = 16;

// Registers methods as generated code does, but by name and with the messages left as bytes.
// The public CallbackGenericService would hide the methods from reflection, and read each request
// in a step of its own.
class RawService final : public grpc::Service {
 public:
  using Bytes = grpc::ByteBuffer;
  using Handler =
      std::function<grpc::ServerWriteReactor<Bytes>*(grpc::CallbackServerContext*, const Bytes*)>;

  using TwoWayHandler =
      std::function<grpc::ServerBidiReactor<Bytes, Bytes>*(grpc::CallbackServerContext*)>;

  void add(std::string path, Handler handler) {
    add(std::move(path), grpc::internal::RpcMethod::SERVER_STREAMING,
        new grpc::internal::CallbackServerStreamingHandler<Bytes, Bytes>(std::move(handler)));
  }

  void add_two_way(std::string path, TwoWayHandler handler) {
    add(std::move(path), grpc::internal::RpcMethod::BIDI_STREAMING,
        new grpc::internal::CallbackBidiHandler<Bytes, Bytes>(std::move(handler)));
  }

 private:
  void add(std::string path, grpc::internal::RpcMethod::RpcType type,
           grpc::internal::MethodHandler* handler) {
    const int index = static_cast<int>(paths_.size());
    paths_.push_back(std::move(path));
    AddMethod(new grpc::internal::RpcServiceMethod(paths_.back().c_str(), type, nullptr));
    MarkMethodRawCallback(index, handler);
  }

  std::list<std::string> paths_;  // gRPC borrows them
};

std::shared_ptr<grpc::ServerCredentials> credentials(const TransportSettings& settings) {
  if (settings.tls_certificate.empty()) return grpc::InsecureServerCredentials();
  require_tls_pair(settings.tls_certificate, settings.tls_key);
  grpc::SslServerCredentialsOptions options;
  options.pem_key_cert_pairs.push_back({settings.tls_key, settings.tls_certificate});
  return grpc::SslServerCredentials(options);
}

std::optional<std::string> metadata(const grpc::CallbackServerContext& context, const char* key) {
  const auto found = context.client_metadata().find(key);
  if (found == context.client_metadata().end()) return std::nullopt;
  return std::string(found->second.begin(), found->second.end());
}

// Whether nobody on the network can read what this peer sends.
bool is_private_connection(const std::string& peer, const TransportSettings& settings) {
  if (!settings.tls_certificate.empty() || !peer.starts_with("ipv")) return true;
  const std::string address = canonical_address(host_of_peer(peer));
  return is_loopback(address) ||
         std::ranges::count(settings.trusted_proxies, address, canonical_address) > 0;
}

std::optional<std::string> metadata(const v1::MultiplexedCall& call, const char* key) {
  const auto found = call.metadata().find(key);
  return found == call.metadata().end() ? std::nullopt : std::optional(found->second);
}

// `context` is gRPC's, or a v1::MultiplexedCall.
bool is_from_operator(const auto& context, const TransportSettings& settings) {
  const auto token = metadata(context, "authorization");
  return token && tokens_match(*token, "Bearer " + settings.operator_token);
}

bool is_from_front_end(const auto& context, const TransportSettings& settings) {
  const auto proof = metadata(context, proxy_token_key);
  return proof && tokens_match(*proof, settings.operator_token);
}

// The other end of a connection.
struct Origin {
  Origin(const std::string& peer, const TransportSettings& settings)
      : caller(caller_of_peer(peer)), is_private(is_private_connection(peer, settings)) {}

  Caller caller;
  bool is_private;
};

// What a call's metadata shows of its sender.
struct Sender {
  Sender(const auto& context, const Origin& origin, const TransportSettings& settings,
         Authenticator& authenticator)
      : peer(origin.caller), is_operator(is_from_operator(context, settings)) {
    // A front end names its client as "ADDRESS CONNECTION". Nobody else is believed.
    const auto named = metadata(context, proxy_client_key);
    if (named && is_from_front_end(context, settings)) {
      client = Caller::at(named->substr(0, named->find(' ')), peer.connection + " " + *named);
    }
    if (is_operator) return;
    session.may_sign_in = settings.plain_sign_in || origin.is_private;
    const auto token = metadata(context, "authorization");
    const auto user = client ? metadata(context, proxy_user_key) : std::nullopt;
    refusal = catch_error([&] {
      if (user) {
        session = authenticator.of_proxy_user(*user);
      } else if (token) {
        require_private_connection(session);
        session = authenticator.of_token(token->starts_with("Bearer ") ? token->substr(7) : "");
      }
    });
    // A browser keeps a cookie that was revoked elsewhere, and may still do all that a visitor may.
    if (client && refusal && refusal->kind() == Error::Denied) refusal.reset();
  }

  [[nodiscard]] Principal principal() const {
    return is_operator ? Principal::the_operator(client)
                       : Principal::account(session, client.value_or(peer));
  }

  Caller peer;
  std::optional<Caller> client;
  bool is_operator;
  Session session;
  std::optional<Error> refusal;
};

}  // namespace

class Transport::Running {
 public:
  Running(const Router& router, Authenticator& authenticator, TransportSettings settings)
      : registry_(router.registry()),
        authenticator_(authenticator),
        settings_(std::move(settings)) {
    // Debian's Abseil would keep a graph of the order in which gRPC takes its locks, at every lock.
    absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
    grpc::EnableDefaultHealthCheckService(true);
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();

    for (const Router::Route& route : router.routes()) add(route);
    add_multiplexing();
    grpc::ServerBuilder builder;
    for (auto& [name, service] : services_) builder.RegisterService(&service);
    builder.SetMaxReceiveMessageSize(largest_message);
    // Keepalive also makes gRPC give up a write that is stuck, which Shutdown would wait for.
    builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 30'000);
    builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 10'000);
    builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
    if (!settings_.address.empty()) {
      acceptor_ = builder.experimental().AddExternalConnectionAcceptor(
          grpc::ServerBuilder::experimental_type::ExternalConnectionType::FROM_FD,
          credentials(settings_));
      listener_.emplace(settings_.address);
    }
    server_ = builder.BuildAndStart();
    if (!server_) throw Error(Error::Failed, "cannot start gRPC");
    if (!listener_) return;
    listener_->start([this](int listener, int connection) {
      grpc::experimental::ExternalConnectionAcceptor::NewConnectionParameters parameters;
      parameters.listener_fd = listener;
      parameters.fd = connection;
      acceptor_->HandleNewConnection(&parameters);
    });
  }

  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;

  // At its deadline Shutdown only cancels the calls. It returns once each has been finished, which
  // a GrpcCall does by itself when cancelled, whatever its handler is doing.
  ~Running() {
    if (listener_) listener_->stop();
    server_->Shutdown(std::chrono::system_clock::now() + std::chrono::milliseconds(200));
    pool_.join();
    threads_.wait();
  }

  [[nodiscard]] std::uint16_t port() const { return listener_ ? listener_->port() : 0; }

  void set_healthy(bool healthy) { server_->GetHealthCheckService()->SetServingStatus(healthy); }

  [[nodiscard]] std::shared_ptr<grpc::Channel> channel() const {
    grpc::ChannelArguments arguments;
    arguments.SetMaxReceiveMessageSize(-1);
    return server_->InProcessChannel(arguments);
  }

 private:
  struct Method {
    Router::Route route;
    const google::protobuf::MethodDescriptor& descriptor;
    prometheus::Counter& calls;
  };

  RawService& service_of(const google::protobuf::MethodDescriptor& method) {
    return services_[std::string(method.service()->full_name())];
  }

  void add(const Router::Route& route) {
    const auto& descriptor = method_of(*route.request->GetDescriptor());
    const Method method{route, descriptor,
                        counter("arbiter_calls_total", "Calls that were received",
                                {{"method", std::string(descriptor.name())}})};
    if (is_multiplexed(descriptor)) multiplexed_.emplace(descriptor.name(), method);
    service_of(descriptor)
        .add(path_of(descriptor), [this, method](auto* context, const grpc::ByteBuffer* bytes) {
          const Sender sender(*context, {context->peer(), settings_}, settings_, authenticator_);
          const auto call =
              GrpcCall::open(registry_, *context, method.descriptor, sender.principal());
          begin(method, sender, call, *bytes, bytes->Length());
          return call.get();
        });
  }

  void add_multiplexing() {
    const auto& descriptor = method_of(*v1::MultiplexRequest::descriptor());
    service_of(descriptor)
        .add_two_way(path_of(descriptor), [this](grpc::CallbackServerContext* context) {
          const Origin origin(context->peer(), settings_);
          const auto stream = std::make_shared<MultiplexStream>(
              *context, std::bind_front(&Running::begin_inner_call, this, origin));
          const bool is_trusted =
              is_from_operator(*context, settings_) || is_from_front_end(*context, settings_);
          stream->start([&] { return take_shares(stream, origin.caller, is_trusted); });
          return stream.get();
        });
  }

  // A multiplexed stream counts as one call and one stream, beside the calls inside it.
  std::vector<std::shared_ptr<void>> take_shares(const std::shared_ptr<MultiplexStream>& stream,
                                                 const Caller& caller, bool is_trusted) {
    const auto make_room = [weak = std::weak_ptr(stream)] {
      if (const auto dropped = weak.lock()) dropped->end(room_was_needed());
    };
    return {listener_ ? listener_->begin_call(caller, is_trusted) : nullptr,
            is_trusted ? nullptr : streams_.take(caller, make_room)};
  }

  void begin_inner_call(const Origin& origin, MultiplexStream& stream,
                        const v1::MultiplexedCall& inner) {
    const auto found = multiplexed_.find(inner.method());
    if (found == multiplexed_.end()) {
      throw Error(Error::Invalid,
                  "only MakeMove and WatchGame can be multiplexed, not " + quote(inner.method()));
    }
    const Method& method = found->second;
    const Sender sender(inner, origin, settings_, authenticator_);
    begin(method, sender,
          stream.add_call(inner.id(), registry_, method.descriptor, sender.principal()),
          inner.request(), inner.request().size());
  }

  void begin(const Method& method, const Sender& sender, const std::shared_ptr<TransportCall>& call,
             const auto& bytes, std::size_t length) {
    method.calls.Increment();
    const auto failure = catch_error([&] {
      if (sender.refusal) throw Error(*sender.refusal);
      if (listener_) {
        call->keep(listener_->begin_call(sender.peer, sender.is_operator || sender.client));
      }
      // Open streams must not lock out the moves of the games that they follow.
      const bool is_stream = method.descriptor.server_streaming();
      if (is_stream) call->keep(take_share(streams_, call));
      const auto kilobytes = static_cast<std::int64_t>(length >> 10U);
      const Quota::Handle size = take_share(requests_, call, kb_for_a_call + kilobytes);
      if (!is_stream) call->keep(size);
      const std::shared_ptr<google::protobuf::Message> request(method.route.request->New());
      parse_request(bytes, *request);
      dispatch(method.route, request, call, size);
    });
    if (failure) call->finish(failure);
  }

  // `size` is the request's share of memory.
  void dispatch(const Router::Route& route,
                const std::shared_ptr<google::protobuf::Message>& request, const CallHandle& call,
                const Quota::Handle& size) {
    auto task = [&route, request, call, size] {
      if (call->stop_token().stop_requested()) return;  // cancelled while it waited for a thread
      if (const auto failure = catch_error([&] { route.handle(*request, call); })) {
        call->finish(failure);
      }
    };
    switch (route.thread) {
      case Router::Thread::Network:
        return task();
      case Router::Thread::Pool:
        pool_.post(call->principal().caller(), std::move(task));
        return;
      case Router::Thread::Own:
        return threads_.run([task, place = take_share(long_calls_, call)] { task(); });
    }
  }

  static constexpr std::int64_t kb_for_a_call = 16;

  const RulesRegistry& registry_;
  Authenticator& authenticator_;
  TransportSettings settings_;
  Quota streams_{
      {.name = "streams", .what = "open streams (--max-streams)", .total = settings_.open_calls}};
  Quota requests_{{.name = "requests_kb",
                   .what = "KB of unanswered requests",
                   .total = 256 << 10,
                   .per_connection = 64 << 10}};
  Quota long_calls_{{.name = "long_calls",
                     .what = "matches, hints and reviews at once",
                     .total = 1024,
                     .per_connection = 32}};
  std::map<std::string, Method> multiplexed_;
  std::map<std::string, RawService> services_;
  std::optional<GrpcListener> listener_;
  std::unique_ptr<grpc::experimental::ExternalConnectionAcceptor> acceptor_;
  std::unique_ptr<grpc::Server> server_;
  FairPool pool_{pool_threads};
  ThreadGroup threads_;
};

Transport::Transport(const Router& router, Authenticator& authenticator,
                     const TransportSettings& settings)
    : running_(std::make_unique<Running>(router, authenticator, settings)) {}

Transport::~Transport() = default;

std::uint16_t Transport::port() const { return running_->port(); }

void Transport::set_healthy(bool healthy) { running_->set_healthy(healthy); }

std::shared_ptr<grpc::Channel> Transport::channel() const { return running_->channel(); }

}  // namespace arbiter
