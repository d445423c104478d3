#include "sandbox/host/socket.hpp"

#include <array>
#include <cstring>

#include <sys/socket.h>

namespace arbiter::host {
namespace {

struct alignas(cmsghdr) Control {
  std::array<char, CMSG_SPACE(7 * sizeof(int)) + CMSG_SPACE(sizeof(timespec))> bytes{};
};

std::vector<Descriptor> take_descriptors(msghdr& message) {
  std::vector<Descriptor> descriptors;
  for (cmsghdr* part = CMSG_FIRSTHDR(&message); part != nullptr;
       part = CMSG_NXTHDR(&message, part)) {
    if (part->cmsg_type != SCM_RIGHTS) continue;
    for (std::size_t at = 0; CMSG_LEN(at) < part->cmsg_len; at += sizeof(int)) {
      int number = -1;
      std::memcpy(&number, CMSG_DATA(part) + at, sizeof number);
      descriptors.emplace_back(number);
    }
  }
  return descriptors;
}

}  // namespace

bool send_frame(int socket, std::string_view frame, std::span<const int> descriptors) {
  Control control;
  iovec content{const_cast<char*>(frame.data()), frame.size()};
  msghdr message{.msg_iov = &content, .msg_iovlen = 1};
  if (!descriptors.empty()) {
    message.msg_control = &control;
    message.msg_controllen = CMSG_SPACE(descriptors.size_bytes());
    cmsghdr* part = CMSG_FIRSTHDR(&message);
    part->cmsg_level = SOL_SOCKET;
    part->cmsg_type = SCM_RIGHTS;
    part->cmsg_len = CMSG_LEN(descriptors.size_bytes());
    std::memcpy(CMSG_DATA(part), descriptors.data(), descriptors.size_bytes());
  }
  return TEMP_FAILURE_RETRY(::sendmsg(socket, &message, MSG_NOSIGNAL)) >= 0;
}

std::optional<Message> receive_frame(int socket, std::span<char> buffer) {
  Control control;
  iovec content{buffer.data(), buffer.size()};
  msghdr message{.msg_iov = &content,
                 .msg_iovlen = 1,
                 .msg_control = &control,
                 .msg_controllen = sizeof control};
  const ssize_t size = TEMP_FAILURE_RETRY(::recvmsg(socket, &message, MSG_CMSG_CLOEXEC));
  if (size <= 0) return std::nullopt;
  return Message{{buffer.data(), static_cast<std::size_t>(size)}, take_descriptors(message)};
}

}  // namespace arbiter::host
