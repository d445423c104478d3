#include "api/transport.hpp"

#include <algorithm>
#include <cstdlib>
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

#include "api/field_count.hpp"
#include "api/grpc_call.hpp"
#include "api/grpc_listener.hpp"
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
  return address.starts_with("127.") || address == "::1" ||
         std::ranges::count(settings.trusted_proxies, address, canonical_address) > 0;
}

// What a call's metadata shows of its sender.
struct Sender {
  Sender(const grpc::CallbackServerContext& context, const TransportSettings& settings,
         Authenticator& authenticator)
      : peer(caller_of_peer(context.peer())) {
    const auto token = metadata(context, "authorization");
    is_operator = token && tokens_match(*token, "Bearer " + settings.operator_token);

    // A front end names its client as "ADDRESS CONNECTION". Nobody else is believed.
    const auto proof = metadata(context, proxy_token_key);
    const auto named = metadata(context, proxy_client_key);
    if (proof && named && tokens_match(*proof, settings.operator_token)) {
      client = Caller::at(named->substr(0, named->find(' ')), peer.connection + " " + *named);
    }
    if (is_operator) return;
    session.may_sign_in = settings.plain_sign_in || is_private_connection(context.peer(), settings);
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
  Running(const Router& router, Authenticator& authenticator, TransportSettings settings)
      : registry_(router.registry()),
        authenticator_(authenticator),
        settings_(std::move(settings)) {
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
  void add(const Router::Route& route) {
    const auto& method = method_of(*route.request->GetDescriptor());
    auto& calls =
        counter("arbiter_calls_total", "Calls that were received", {{"method", method.name()}});
    services_[method.service()->full_name()].add(
        path_of(method),
        [this, route, &method, &calls](auto* context, const grpc::ByteBuffer* bytes) {
          calls.Increment();
          const Sender sender(*context, settings_, authenticator_);
          const auto call = GrpcCall::open(registry_, *context, method, sender.principal());
          const auto failure = catch_error([&] {
            if (sender.refusal) throw Error(*sender.refusal);
            if (listener_) {
              call->keep(listener_->begin_call(sender.peer, sender.is_operator || sender.client));
            }
            // Open streams must not lock out the moves of the games that they follow.
            if (method.server_streaming()) call->keep(take_share(streams_, call));
            const auto kilobytes = static_cast<std::int64_t>(bytes->Length() >> 10U);
            const Quota::Handle size = take_share(requests_, call, kb_for_a_call + kilobytes);
            if (!method.server_streaming()) call->keep(size);
            dispatch(route, parse(route, *bytes), call, size);
          });
          if (failure) call->finish(failure);
          return call.get();
        });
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
