// What crosses the page's WebSocket. The page numbers its calls, and sends "ID METHOD JSON" or
// "ID cancel". It gets any number of "ID response JSON", and then "ID end" or "ID error KIND TEXT".
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <google/protobuf/message.h>

#include <arbiter/error.hpp>

namespace arbiter::web {

using CallId = std::uint32_t;

// Points into the text that it was parsed from.
struct Frame {
  CallId id = 0;
  std::string_view verb;
  std::string_view body;
};

// Throws Error::BadData.
Frame parse_frame(std::string_view text);

enum class CallKind {
  Plain,
  Costly,  // starts a process or a search
  Seated,  // a seat's stream of whole states, each of which replaces the one before
  Shared,  // one whole state or a stream of them, the same for all who send this request
};

// Only a call whose answer is for its caller alone is made as whoever is signed in. So the rest of
// the page shows the staff nothing that they could not put on a projector.
enum class Audience { Anyone, Caller };

struct PageCall {
  std::unique_ptr<google::protobuf::Message> request;
  CallKind kind = CallKind::Plain;
  Audience audience = Audience::Anyone;
};

// Throws Error::Denied for what a visitor may not ask, and Error::Invalid for bad JSON.
PageCall parse_call(std::string_view method, std::string_view json);

// The frames that answer a call, without their "ID ".
std::string response_text(const google::protobuf::Message& response);
std::string end_text(const std::optional<Error>& failure);

}  // namespace arbiter::web
