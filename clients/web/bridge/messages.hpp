// HTTP's requests and responses, with none of Beast's types.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <arbiter/error.hpp>

namespace arbiter::web {

class Download;

// What a browser has shown of who is using it. Each is empty if it has not.
struct Identity {
  std::string token{};         // an account's
  std::string user{};          // as a trusted proxy names them
  std::string operator_key{};  // stands for the operator's token, in this process alone
};

// Whom the bridge serves on one connection.
struct Client {
  std::string address;
  std::string id;
  Identity identity{};
};

struct Request {
  std::string method = "GET";
  std::string target = "/";
  std::string host{};
  std::optional<std::string> origin{};
  std::string fetch_site{};  // Sec-Fetch-Site
  std::string authorization{};
  std::string cookies{};
  std::string forwarded_proto{};  // X-Forwarded-Proto
  std::string proxy_user{};       // the header that --proxy-user-header names, whoever sent it
  std::string peer{};             // the address at the other end of the connection
  bool over_tls = false;
  Client client{};
  std::string body{};

  [[nodiscard]] std::string_view path() const {
    return std::string_view(target).substr(0, target.find('?'));
  }

  // A value in the query, decoded. Empty if there is none.
  [[nodiscard]] std::string parameter(std::string_view name) const;
};

struct Response {
  unsigned status = 200;
  std::string body{};
  std::string type = "text/plain; charset=utf-8";
  std::vector<std::pair<std::string, std::string>> headers{};
  std::shared_ptr<Download> download{};  // in place of `body`, if its length is not known yet
};

// Runs once, on the loop.
using Respond = std::function<void(Response)>;

// The error's words, under the status that suits its kind.
Response failure_response(const Error& error);

// The Content-Disposition under which a browser saves a file of this name.
std::pair<std::string, std::string> save_as(std::string_view file_name);

// A part of a URL as text that protobuf can carry. Throws Error::Invalid for a stray "%".
std::string percent_decoded(std::string_view text);

}  // namespace arbiter::web
