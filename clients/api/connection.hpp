// A client's way to the referee, with none of gRPC's headers. A method is known by its request
// type, and a call that fails gives an Error of the kind that the referee threw.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>

#include <google/protobuf/message.h>

#include <arbiter/error.hpp>

namespace grpc {
class Channel;
}

namespace arbiter {

class Multiplexer;

struct DialSettings {
  std::string address;           // HOST:PORT
  std::string operator_token{};  // empty for none
  bool tls = false;
  std::string tls_authorities{};  // PEM; empty for the system's own
};

// Copies share one channel. Any thread may use it.
class Connection {
 public:
  using Message = google::protobuf::Message;
  using OnMessage = std::function<void(const Message&)>;
  using OnEnd = std::function<void(const std::optional<Error>& failure)>;

  // What each call shows the referee.
  struct Credentials {
    std::string token;  // the operator's, or empty
    bool as_visitor = false;
    std::string client{};
    std::string account_token{};
    std::string user{};
  };

  // Waits up to a second to connect. Connects again, within a second, whenever the referee is back.
  explicit Connection(const DialSettings& settings);
  Connection(std::shared_ptr<grpc::Channel> channel, std::string operator_token);

  // The same channel with no operator's power, for calls made on behalf of strangers.
  [[nodiscard]] Connection as_visitor() const;

  // For a front end: the referee charges these calls to the quotas of the client at `address`,
  // whose connection is `id`. It does so only if the operator's token was given, even before
  // `as_visitor`.
  [[nodiscard]] Connection on_behalf_of(const std::string& address, const std::string& id) const;

  // For a front end: calls as whoever signed in and got `token`, with no operator's power.
  [[nodiscard]] Connection as_account(const std::string& token) const;

  // The same for the person with this id on a roster, on the front end's word. The referee takes
  // its word only together with `on_behalf_of`.
  [[nodiscard]] Connection as_user(const std::string& id) const;

  [[nodiscard]] bool has_operator_token() const {
    return !credentials_.token.empty() && !credentials_.as_visitor;
  }

  // Waits for the answer.
  template <typename Response>
  Response call(const Message& request) const {
    Response response;
    call(request, response);
    return response;
  }
  void call(const Message& request, Message& response) const;

  // Hands each response of a stream to `on_response`, on this thread, until the stream ends.
  // Throws Error::Cancelled after a stop.
  template <typename Response, typename Handler>
  void stream(const Message& request, Handler on_response, const std::stop_token& stop = {}) const {
    Response response;
    read_stream(request, response, [&] { on_response(std::as_const(response)); }, stop);
  }

  // Starts a call or a stream and returns at once. The handlers run one at a time on one of gRPC's
  // threads and must not block. `on_end` runs last and exactly once, after a stop too. Moves and
  // watches that are started so share one gRPC stream, which is far cheaper than a call for each.
  template <typename Response, typename Handler>
  void start(const Message& request, Handler on_response, OnEnd on_end,
             std::stop_token stop = {}) const {
    OnMessage on_message = [on_response = std::move(on_response)](const Message& response) {
      on_response(static_cast<const Response&>(response));
    };
    start_any(request, std::move(on_message), std::move(on_end), std::move(stop));
  }
  void start_any(const Message& request, OnMessage on_response, OnEnd on_end,
                 std::stop_token stop = {}) const;

  // Calls `on_page` with each page of a list, for as long as it returns true.
  template <typename Response, typename Request, typename Handler>
  void list(Request request, Handler on_page) const {
    while (true) {
      const auto page = call<Response>(request);
      if (!on_page(page) || page.next_page_token().empty()) return;
      request.set_page_token(page.next_page_token());
    }
  }

 private:
  void read_stream(const Message& request, Message& response, const std::function<void()>& on_read,
                   const std::stop_token& stop) const;

  std::shared_ptr<grpc::Channel> channel_;
  std::string address_;
  Credentials credentials_;
  std::shared_ptr<Multiplexer> multiplexer_;
};

}  // namespace arbiter
