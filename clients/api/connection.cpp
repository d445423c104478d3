#include "api/connection.hpp"

#include <chrono>

#include <absl/synchronization/mutex.h>
#include <google/protobuf/descriptor.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/impl/codegen/client_unary_call.h>
#include <grpcpp/support/client_callback.h>
#include <grpcpp/support/sync_stream.h>

#include "api/invocation.hpp"
#include "api/multiplexer.hpp"

namespace arbiter {
namespace {

using Message = Connection::Message;

std::shared_ptr<grpc::Channel> dial(const DialSettings& settings) {
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);  // Debian leaves it on
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(-1);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 500);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 30'000);
  // Calls have no deadline, so only pings show that the referee has gone silent. By default they
  // stop after two, in a game in which nobody moves for a minute.
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  const auto credentials = settings.tls ? grpc::SslCredentials({settings.tls_authorities, "", ""})
                                        : grpc::InsecureChannelCredentials();
  auto channel = grpc::CreateCustomChannel(settings.address, credentials, arguments);
  // gRPC 1.51 now and then takes a good connection for a failed one (grpc/grpc#35064), so give it
  // time to try again. If the referee is really away, the first call says why.
  channel->WaitForConnected(std::chrono::system_clock::now() + std::chrono::seconds(1));
  return channel;
}

Metadata metadata_of(const Connection::Credentials& credentials) {
  const auto& [token, as_visitor, client, account_token, user] = credentials;
  Metadata metadata;
  if (!account_token.empty()) metadata.emplace_back("authorization", "Bearer " + account_token);
  if (token.empty()) return metadata;
  if (!as_visitor) metadata.emplace_back("authorization", "Bearer " + token);
  if (client.empty()) return metadata;
  metadata.emplace_back(proxy_token_key, token);
  metadata.emplace_back(proxy_client_key, client);
  if (!user.empty()) metadata.emplace_back(proxy_user_key, user);
  return metadata;
}

// The token only keeps the stream out of the visitors' quotas. Each call shows its own.
std::shared_ptr<Multiplexer> multiplexer_on(std::shared_ptr<grpc::Channel> channel,
                                            const std::string& address, const std::string& token) {
  return std::make_shared<Multiplexer>(
      std::move(channel), address, token.empty() ? Metadata{} : Metadata{{proxy_token_key, token}});
}

// On the wire a unary call is a stream of one response, so this serves both. It deletes itself.
class Reader final : public grpc::ClientReadReactor<Message> {
 public:
  Reader(const Message& request, const std::string& address,
         const Connection::Credentials& credentials, Connection::OnMessage on_response,
         Connection::OnEnd on_end)
      : invocation_(request, address, metadata_of(credentials)),
        response_(response_type(invocation_.descriptor).New()),
        on_response_(std::move(on_response)),
        on_end_(std::move(on_end)) {}

  void start(grpc::Channel& channel, const Message& request, std::stop_token stop) {
    grpc::internal::ClientCallbackReaderFactory<Message>::Create(
        &channel, invocation_.method(), &invocation_.context, &request, this);
    on_stop_.emplace(std::move(stop), [this] { invocation_.context.TryCancel(); });
    StartRead(response_.get());
    StartCall();
  }

  void OnReadDone(bool ok) override {
    if (!ok) return;
    on_response_(*response_);
    if (invocation_.descriptor.server_streaming()) StartRead(response_.get());
  }

  void OnDone(const grpc::Status& status) override {
    on_stop_.reset();
    const auto failure = invocation_.failure(status);
    const Connection::OnEnd on_end = std::move(on_end_);
    delete this;
    on_end(failure);
  }

 private:
  Invocation invocation_;
  std::unique_ptr<Message> response_;
  Connection::OnMessage on_response_;
  Connection::OnEnd on_end_;
  std::optional<std::stop_callback<std::function<void()>>> on_stop_;
};

}  // namespace

Connection::Connection(const DialSettings& settings)
    : channel_(dial(settings)),
      address_(settings.address),
      credentials_{settings.operator_token},
      multiplexer_(multiplexer_on(channel_, address_, credentials_.token)) {}

Connection::Connection(std::shared_ptr<grpc::Channel> channel, std::string operator_token)
    : channel_(std::move(channel)),
      credentials_{std::move(operator_token)},
      multiplexer_(multiplexer_on(channel_, address_, credentials_.token)) {}

Connection Connection::as_visitor() const {
  Connection visitor = *this;
  visitor.credentials_.as_visitor = true;
  return visitor;
}

Connection Connection::on_behalf_of(const std::string& address, const std::string& id) const {
  Connection named = *this;
  named.credentials_.client = address + " " + id;
  return named;
}

Connection Connection::as_account(const std::string& token) const {
  Connection account = as_visitor();
  account.credentials_.account_token = token;
  return account;
}

Connection Connection::as_user(const std::string& id) const {
  Connection user = as_visitor();
  user.credentials_.user = id;
  return user;
}

void Connection::call(const Message& request, Message& response) const {
  Invocation invocation(request, address_, metadata_of(credentials_));
  const grpc::Status status = grpc::internal::BlockingUnaryCall(
      channel_.get(), invocation.method(), &invocation.context, request, &response);
  if (const auto failure = invocation.failure(status)) throw Error(*failure);
}

void Connection::read_stream(const Message& request, Message& response,
                             const std::function<void()>& on_read,
                             const std::stop_token& stop) const {
  Invocation invocation(request, address_, metadata_of(credentials_));
  const std::stop_callback on_stop(stop, [&] { invocation.context.TryCancel(); });
  const std::unique_ptr<grpc::ClientReader<Message>> reader(
      grpc::internal::ClientReaderFactory<Message>::Create(channel_.get(), invocation.method(),
                                                           &invocation.context, request));
  try {
    while (reader->Read(&response)) on_read();
  } catch (...) {
    invocation.context.TryCancel();
    reader->Finish();
    throw;
  }
  if (const auto failure = invocation.failure(reader->Finish())) throw Error(*failure);
}

void Connection::start_any(const Message& request, OnMessage on_response, OnEnd on_end,
                           std::stop_token stop) const {
  if (const auto& method = method_of(*request.GetDescriptor()); is_multiplexed(method)) {
    v1::MultiplexedCall frame;
    frame.set_method(method.name());
    frame.set_request(request.SerializeAsString());
    for (auto& [key, value] : metadata_of(credentials_)) {
      (*frame.mutable_metadata())[key] = std::move(value);
    }
    return multiplexer_->start(
        std::move(frame),
        std::make_shared<InnerCall>(method, std::move(on_response), std::move(on_end)),
        std::move(stop));
  }
  auto* reader =
      new Reader(request, address_, credentials_, std::move(on_response), std::move(on_end));
  reader->start(*channel_, request, std::move(stop));
}

}  // namespace arbiter
