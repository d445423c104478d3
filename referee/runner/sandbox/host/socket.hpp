// Frames, and descriptors with them, over a socket that keeps messages apart.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "files/descriptor.hpp"

namespace arbiter::host {

// False, with errno set, on failure. At most seven descriptors.
bool send_frame(int socket, std::string_view frame, std::span<const int> descriptors = {});

struct Message {
  std::string_view frame;  // in the caller's buffer
  std::vector<Descriptor> descriptors;
};

// Waits for a frame from a sender that is trusted. Empty once the other end has closed.
std::optional<Message> receive_frame(int socket, std::span<char> buffer);

}  // namespace arbiter::host
